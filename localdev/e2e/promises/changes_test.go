package promises

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// edit replaces some text, and breaks the promise on one line, or none.
type edit struct{ from, to, broken string }

func wantBroken(t *testing.T, text string, list func(text string) []string, edits ...edit) {
	t.Helper()
	for _, e := range edits {
		if !strings.Contains(text, e.from) {
			t.Fatalf("there is no %q to replace", e.from)
		}
		gone := aliases(nil).without(list(text), list(strings.ReplaceAll(text, e.from, e.to)))
		if e.broken == "" && len(gone) > 0 || e.broken != "" && !slices.Contains(gone, e.broken) {
			t.Errorf("%q in place of %q breaks %q, want %q", e.to, e.from, gone, e.broken)
		}
	}
}

func compile(t *testing.T, source string) *types.Package {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, 0)
	check(t, err)
	pkg, err := new(types.Config).Check(module+"engine", files, []*ast.File{file}, nil)
	check(t, err)
	return pkg
}

func TestATypeMayBeRenamedIfAnAliasKeepsItsOldName(t *testing.T) {
	promised := goLines(compile(t, "package engine; type Old struct{ Seq int }; func Use(Old) {}"))
	promised = append(promised, "go client: var Last engine.Old")
	for source, broken := range map[string]int{
		"type New struct{ Seq int }; func Use(New) {}; type Old = New": 0,
		"type New struct{}; func Use(New) {}; type Old = New":          1,
		"type New struct{ Seq int }; func Use(New) {}; type Old New":   2,
		"type New struct{ Seq int }; func Use(New) {}":                 4,
	} {
		pkg := compile(t, "package engine; "+source)
		if gone := aliasesIn(pkg).without(promised, goLines(pkg), []string{"go client: var Last engine.New"}); len(gone) != broken {
			t.Errorf("%s breaks %q", source, gone)
		}
	}
}

func TestChangesToGoAreNoticed(t *testing.T) {
	const source = `package engine
		type Code string
		const Late Code = "late"
		var Most int
		func Open(path string, sizes ...int) error { return nil }
		type Store interface { Load() }
		type View struct { Seq int "json:\"seq\""; part }
		type part struct { Name string }
		func (View) Text() {}
		func (*part) Reset() {}`
	wantBroken(t, source, func(source string) []string { return goLines(compile(t, source)) },
		edit{"Late", "late", "go engine: const Late Code"},
		edit{`"late"`, `"tardy"`, "error late"},
		edit{"Most int", "Most int64", "go engine: var Most int"},
		edit{"...int", "[]int", "go engine: func Open(string, ...int) (error)"},
		edit{"Load()", "Load(); Save()", "go engine: type Store interface { Load }"},
		edit{"Load()", "Load() error", "go engine: method (Store) Load()"},
		edit{"seq", "step", "go engine: field View.Seq int json:seq"},
		edit{"Name string", "", "go engine: field View.Name string"},
		edit{"(View) Text", "(*View) Text", "go engine: method (View) Text()"},
		edit{"Reset", "Clear", "go engine: method (*View) Reset()"},
		edit{"path string", "file string", ""},
		edit{"(*part) Reset", "(*View) Reset", ""},
		edit{"func (View) Text() {}", "func (part) Text() {}", ""},
		edit{"; part", "; Title string; part", ""},
	)
}

func TestChangesToTheAPIAreNoticed(t *testing.T) {
	const document = `{
		"paths": {"/moves": {"post": {
			"parameters": [{"in": "query", "name": "wait"}],
			"requestBody": {"content": {"": {"schema": {"properties": {"talk": {"type": "string", "enum": ["none"]}}}}}},
			"responses": {
				"200": {"content": {"": {"schema": {"$ref": "#/components/schemas/Step"}}}},
				"409": {"content": {"": {"schema": {"properties": {"code": {"type": "string"}}}}}}}}}},
		"components": {"schemas": {"Step": {"properties": {
			"seats": {"type": "array", "items": {"properties": {"rank": {"type": ["integer", "null"]}}}},
			"aside": {"$ref": "#/components/schemas/Step"}}}}}}`
	wantBroken(t, document, func(text string) []string { return apiLines(t, []byte(text)) },
		edit{"post", "put", "route POST /moves: status 200"},
		edit{"200", "201", "route POST /moves: status 200"},
		edit{"wait", "hold", "route POST /moves: query wait"},
		edit{"talk", "chat", "json POST /moves: request.talk string"},
		edit{"none", "off", "json POST /moves: request.talk = none"},
		edit{"integer", "string", "json POST /moves: reply.seats[].rank integer"},
		edit{"aside", "secret", "json POST /moves: reply.aside"},
		edit{"code", "kind", "json problem.code string"},
		edit{"Step", "Line", ""},
	)
}

func TestChangesToCommandsAreNoticed(t *testing.T) {
	wantBroken(t, "admin bar server s", func(text string) []string {
		names := strings.Fields(text)
		root, group, job := &cobra.Command{Use: "parlor"}, &cobra.Command{Use: names[0]}, &cobra.Command{Use: names[1], Run: func(*cobra.Command, []string) {}}
		group.PersistentFlags().StringP(names[2], names[3], "", "where it is")
		group.AddCommand(job)
		root.AddCommand(group)
		return commandLines("parlor", func(command string) string {
			found, _, err := root.Find(strings.Fields(command)[1:])
			check(t, err)
			return found.UsageString()
		})
	},
		edit{"admin", "operate", "command parlor admin"},
		edit{"bar", "ban", "command parlor admin bar"},
		edit{"server", "url", "command parlor admin bar --server VALUE"},
		edit{"server s", "server u", "command parlor admin bar -s VALUE"},
	)
}

func TestChangesToTheTemplateAreNoticed(t *testing.T) {
	const template = "Parameters: {Access: {Type: String, AllowedValues: [open]}}\nOutputs: {Url: {Value: !Ref Api}}"
	wantBroken(t, template, func(text string) []string { return templateLines(t, []byte(text)) },
		edit{"Access", "Entry", "template parameter Access String"},
		edit{"open", "free", "template parameter Access = open"},
		edit{"Url", "Address", "template output Url"},
	)
}

func TestChangesToPagesAndVariablesAreNoticed(t *testing.T) {
	wantBroken(t, `"GET /docs": s.reference`, pageLines, edit{"docs", "manual", "page /docs"})
	wantBroken(t, `os.Getenv("PARLOR_KEY")`, variableLines, edit{"KEY", "TOKEN", "variable PARLOR_KEY"})
}

func TestChangesToPythonAreNoticed(t *testing.T) {
	const source = "__all__ = [\n    \"Table\",\n]\nclass Table:\n    seq: int\n\n    def act(self):\n        pass\n\n    def _hold(self):\n        pass\n"
	wantBroken(t, source, pythonLines,
		edit{`"Table",`, "", "python Table"},
		edit{"seq", "step", "python Table.seq"},
		edit{"act", "move", "python Table.act"},
		edit{"_hold", "_wait", ""},
	)
}
