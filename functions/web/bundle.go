package web

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// bundle returns a stylesheet or a script with all that it imports, since on
// Lambda every request takes a slot that a move could have had.
//
// It reads only the few forms that the pages use, each at the start of a line,
// and refuses any other:
//
//	@import "table.css";
//	import { request } from "./api.js";
//	export const, export class, export function, export async function
func bundle(files fs.FS, name string) ([]byte, error) {
	b := bundler{files: files, written: map[string]bool{}}
	if path.Ext(name) == ".js" {
		b.out.WriteString("const modules = {};\n")
	}
	err := b.add(name)
	return b.out.Bytes(), err
}

type bundler struct {
	files   fs.FS
	written map[string]bool // False while a file's own imports are being added.
	out     bytes.Buffer
}

// add writes a file once, after those that it imports.
func (b *bundler) add(name string) error {
	if written, begun := b.written[name]; written {
		return nil
	} else if begun {
		return fmt.Errorf("%s imports itself", name)
	}
	b.written[name] = false
	source, err := fs.ReadFile(b.files, name)
	if err != nil {
		return err
	}
	read := readStylesheet
	if path.Ext(name) == ".js" {
		read = readModule
	}
	text, imports, err := read(name, string(source))
	if err != nil {
		return err
	}
	for _, imported := range imports {
		if err := b.add(imported); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	b.out.WriteString(text)
	b.written[name] = true
	return nil
}

func readStylesheet(name, source string) (text string, imports []string, err error) {
	var body strings.Builder
	for line := range strings.Lines(source) {
		if imported, ok := between(line, `@import "`, `";`); ok {
			imports = append(imports, imported)
		} else if strings.HasPrefix(line, "@import") {
			return "", nil, cannotBundle(name, line)
		} else {
			body.WriteString(line)
		}
	}
	return body.String(), imports, nil
}

// readModule makes a function of a module, so that its names stay its own.
func readModule(name, source string) (text string, imports []string, err error) {
	var body strings.Builder
	var exports []string
	for line := range strings.Lines(source) {
		switch keyword, rest, _ := strings.Cut(line, " "); keyword {
		case "import":
			clause, _ := between(rest, "{", `";`)
			names, imported, ok := strings.Cut(clause, `} from "./`)
			if !ok || strings.Contains(names, " as ") {
				return "", nil, cannotBundle(name, line)
			}
			imports = append(imports, imported)
			line = fmt.Sprintf("const {%s} = modules[%q];\n", names, imported)
		case "export":
			kind, declared, _ := strings.Cut(strings.TrimPrefix(rest, "async "), " ")
			end := strings.IndexAny(declared, " (")
			if end < 1 || strings.ContainsAny(declared[:end], "{[") || (kind != "const" && kind != "class" && kind != "function") {
				return "", nil, cannotBundle(name, line)
			}
			exports, line = append(exports, declared[:end]), rest
		}
		body.WriteString(line)
	}
	return fmt.Sprintf("modules[%q] = (() => {\n%s\nreturn { %s };\n})();\n", name, &body, strings.Join(exports, ", ")), imports, nil
}

func between(line, start, end string) (string, bool) {
	rest, starts := strings.CutPrefix(strings.TrimSpace(line), start)
	inside, ends := strings.CutSuffix(rest, end)
	return inside, starts && ends
}

func cannotBundle(name, line string) error {
	return fmt.Errorf("%s: cannot bundle the line %q", name, strings.TrimSpace(line))
}
