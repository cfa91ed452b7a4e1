package lambdastack

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Load reads the template.yaml in the working folder, or the nearest above it. A
// module that has none gets that of the Parlor which it requires.
// Parameters that are not given take their defaults.
func Load(parameters map[string]string) (*Template, error) {
	root, text, err := readTemplate()
	if err != nil {
		return nil, err
	}
	var node yaml.Node
	if err := yaml.Unmarshal(text, &node); err != nil {
		return nil, fmt.Errorf("template.yaml: %w", err)
	}
	var doc document
	if err := convert(decodeYAML(&node), &doc); err != nil {
		return nil, fmt.Errorf("template.yaml: %w", err)
	}
	r := doc.resolver(parameters)
	t := &Template{Root: root, roles: map[string][]Permission{}}
	// Each kind refers only to those before it.
	t.readTable(r)
	t.readAPI(r)
	t.readRoles(r)
	t.readFunctions(r, doc.Globals.Function)
	t.readSocketAPI(r)
	t.readSchedules(r)
	if r.err != nil {
		return nil, fmt.Errorf("template.yaml: %w", r.err)
	}
	return t, nil
}

func readTemplate() (root string, text []byte, err error) {
	if root, err = os.Getwd(); err != nil {
		return "", nil, err
	}
	for ; ; root = filepath.Dir(root) {
		if text, err = os.ReadFile(filepath.Join(root, "template.yaml")); !errors.Is(err, os.ErrNotExist) {
			return root, text, err
		}
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			text, err = readRequiredTemplate(root)
			return root, text, err
		}
		if root == filepath.Dir(root) {
			return "", nil, errors.New("there is no template.yaml here or above; run this inside Parlor's source, or a module that requires it")
		}
	}
}

func readRequiredTemplate(module string) ([]byte, error) {
	var stderr strings.Builder
	// Asking for a package has its module downloaded, and -mod passes over a vendor folder, which has no template.
	list := exec.Command("go", "list", "-mod=readonly", "-f", "{{.Module.Dir}}", "github.com/parlor/parlor/engine")
	list.Dir, list.Stderr = module, &stderr
	dir, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("%s has no template.yaml, and Parlor's was not found: %w\n%s", module, err, &stderr)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "template.yaml"))
}

func convert(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}

// eachResource calls read with the resolved properties of every resource of a type.
func eachResource[P any](r *resolver, kind string, read func(id string, properties P)) {
	for _, id := range slices.Sorted(maps.Keys(r.resources)) {
		resource, _ := r.resources[id].(object)
		if condition, ok := resource["Condition"].(string); resource["Type"] != kind || (ok && !r.holds(condition)) {
			continue
		}
		var properties P
		if err := convert(r.resolve(resource["Properties"]), &properties); err != nil {
			r.fail("%s: %w", id, err)
			continue
		}
		read(id, properties)
	}
}
