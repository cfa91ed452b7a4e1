package promises

import (
	"bytes"
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/parlor/parlor/"

func runGo(t *testing.T, root string, args ...string) string {
	var complaints bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = root, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
	}
	return string(out)
}

// publicPackages returns those that another module can import, as the compiler sees them.
func publicPackages(t *testing.T, root string) (packages []*types.Package) {
	listed := runGo(t, root, "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	paths := slices.DeleteFunc(strings.Fields(listed), func(path string) bool { return strings.Contains(path+"/", "/internal/") })
	exports := map[string]string{}
	for line := range strings.Lines(runGo(t, root, append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range paths {
		pkg, err := compiled.Import(path)
		check(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

// goPackage lists a package's exported names, much as Go's own api/*.txt do.
type goPackage struct {
	*types.Package
	lines []string
}

func goLines(pkg *types.Package) []string {
	p := &goPackage{Package: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			p.addConstant(object)
		case *types.Var:
			p.add("var %s %s", name, p.spell(object.Type()))
		case *types.Func:
			p.add("func %s%s", name, p.signature(object.Type()))
		case *types.TypeName:
			p.addType(name, types.Unalias(object.Type()))
		}
	}
	return p.lines
}

func (p *goPackage) prefix() string { return "go " + strings.TrimPrefix(p.Path(), module) + ": " }

func (p *goPackage) add(format string, args ...any) {
	p.lines = append(p.lines, p.prefix()+fmt.Sprintf(format, args...))
}

func (p *goPackage) addConstant(c *types.Const) {
	p.add("const %s %s", c.Name(), p.spell(c.Type()))
	if c.Type().String() == module+"engine.Code" {
		p.lines = append(p.lines, "error "+constant.StringVal(c.Val()))
	}
}

func (p *goPackage) addType(name string, typ types.Type) {
	switch underlying := typ.Underlying().(type) {
	case *types.Interface:
		// A new method would break every type that implements it, so one line names them all.
		var methods []string
		for method := range underlying.Methods() {
			methods = append(methods, method.Name())
		}
		p.add("type %s interface { %s }", name, strings.Join(methods, ", "))
	case *types.Struct:
		p.add("type %s struct", name)
		p.addFields(name, underlying)
	default:
		p.add("type %s %s", name, p.spell(underlying))
	}
	if !types.IsInterface(typ) {
		typ = types.NewPointer(typ)
	}
	for method := range types.NewMethodSet(typ).Methods() {
		p.addMethod(name, method.Obj().(*types.Func))
	}
}

// addMethod lists a promoted method as if the outer type had declared it.
func (p *goPackage) addMethod(receiver string, method *types.Func) {
	if _, isPointer := method.Signature().Recv().Type().(*types.Pointer); isPointer {
		receiver = "*" + receiver
	}
	if method.Exported() {
		p.add("method (%s) %s%s", receiver, method.Name(), p.signature(method.Type()))
	}
}

// addFields counts promoted fields too, and gives each the name that it has in JSON.
func (p *goPackage) addFields(name string, fields *types.Struct) {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if field.Exported() {
			line := fmt.Sprintf("field %s.%s %s", name, field.Name(), p.spell(field.Type()))
			if inJSON, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); inJSON != "" {
				line += " json:" + inJSON
			}
			p.add("%s", line)
		}
		if embedded, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			p.addFields(name, embedded)
		}
	}
}

func (p *goPackage) signature(function types.Type) string {
	return strings.TrimPrefix(p.spell(function), "func")
}

// spell writes a type without the names of parameters, which no caller depends on.
func (p *goPackage) spell(typ types.Type) string {
	function, ok := typ.(*types.Signature)
	if !ok {
		return types.TypeString(typ, func(other *types.Package) string {
			if other == p.Package {
				return ""
			}
			return other.Name()
		})
	}
	var constraints, params, results []string
	for param := range function.TypeParams().TypeParams() {
		constraints = append(constraints, p.spell(param)+" "+p.spell(param.Constraint()))
	}
	for param := range function.Params().Variables() {
		params = append(params, p.spell(param.Type()))
	}
	for result := range function.Results().Variables() {
		results = append(results, p.spell(result.Type()))
	}
	if last := len(params) - 1; function.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	return "func" + enclose("[", constraints, "]") + "(" + strings.Join(params, ", ") + ")" + enclose(" (", results, ")")
}

func enclose(before string, items []string, after string) string {
	if len(items) == 0 {
		return ""
	}
	return before + strings.Join(items, ", ") + after
}
