package promises

import (
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// aliases let a type be renamed: while its old name is an alias, a line may have either.
// Each rewrites one name as the type that it stands for.
type aliases []func(line string) string

func aliasesIn(packages ...*types.Package) (all aliases) {
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && object.Exported() && object.IsAlias() {
				all = append(all, resolverOf(object))
			}
		}
	}
	return all
}

func resolverOf(alias *types.TypeName) func(string) string {
	home, target := &goPackage{Package: alias.Pkg()}, types.Unalias(alias.Type())
	bare, qualified := regexp.MustCompile(`([^.\w])`+alias.Name()+`\b`), regexp.MustCompile(`\b`+home.Name()+`\.`+alias.Name()+`\b`)
	return func(line string) string {
		switch {
		case !strings.Contains(line, alias.Name()):
			return line
		case strings.HasPrefix(line, home.prefix()):
			return bare.ReplaceAllString(line, "${1}"+home.spell(target))
		}
		return qualified.ReplaceAllLiteralString(line, new(goPackage).spell(target))
	}
}

func (all aliases) resolve(line string) string {
	for _, resolve := range all {
		line = resolve(line)
	}
	return line
}

// without returns the lines that are in none of the others.
func (all aliases) without(lines []string, others ...[]string) []string {
	has := map[string]bool{}
	for _, line := range slices.Concat(others...) {
		has[all.resolve(line)] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return has[all.resolve(line)] })
}
