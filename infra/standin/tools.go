// Package standin installs and starts the local stand-ins for AWS, for tests
// and for `make stack`. Nothing that it starts can reach a real account.
package standin

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gofrs/flock"
)

//go:embed pins
var pins embed.FS

// kit is a set of tools that are installed together.
type kit struct {
	name     string
	pins     []string // Files in pins/, copied into the kit's folder.
	commands [][]string
	bin      string
}

const emulator = "github.com/aws/aws-lambda-runtime-interface-emulator/cmd/aws-lambda-rie@v0.0.0-20261030222936-bef5c4ba774d"

var (
	typeScriptKit = nodeKit("typescript", "typescript/")
	goKit         = kit{"emulator", nil, [][]string{{"go", "install", emulator}}, "."}
	samKit        = pythonKit("sam")
	pyKit         = pythonKit("python")

	kits = map[string]kit{
		"dynalite": nodeKit("dynalite", ""), "aws-lambda-rie": goKit,
		"openapi-typescript": typeScriptKit, "tsc": typeScriptKit,
		"sam": samKit, "cfn-lint": samKit, "moto_server": pythonKit("moto"),
		"python": pyKit, "ruff": pyKit, "mypy": pyKit, "schemathesis": pyKit,

		// These are libraries: run the python beside the path.
		"pandas": pythonKit("pandas"), "open-spiel": pythonKit("open-spiel"), "pokerkit": pythonKit("pokerkit"),

		// This is a script for a browser.
		"axe.min.js": nodeKit("axe", "axe/").in("node_modules/axe-core"),
	}
)

func nodeKit(name, folder string) kit {
	return kit{name, []string{folder + "package.json", folder + "package-lock.json"},
		[][]string{{"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"}}, "node_modules/.bin"}
}

// in returns the kit with its tools looked for in another of its folders.
func (k kit) in(folder string) kit {
	k.bin = folder
	return k
}

func pythonKit(name string) kit {
	return kit{name, []string{name + ".txt"}, [][]string{
		{"python3", "-m", "venv", "venv"},
		{"venv/bin/pip", "install", "--quiet", "--no-deps", "--no-compile", "--requirement", name + ".txt"},
	}, "venv/bin"}
}

// Tool returns the path of a pinned tool. On first use it installs it in the
// user's cache folder: SAM would copy anything in the tree for each function.
func Tool(name string) (string, error) {
	k, known := kits[name]
	if !known {
		return "", fmt.Errorf("no tool named %q is pinned", name)
	}
	dir, err := k.folder()
	if err == nil {
		err = k.installOnce(dir)
	}
	if err != nil {
		return "", fmt.Errorf("install %s: %w", name, err)
	}
	return filepath.Join(dir, k.bin, name), nil
}

// folder is named after the pins, so that changing one installs afresh.
func (k kit) folder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	fmt.Fprint(sum, k.commands)
	for _, name := range k.pins {
		data, err := pins.ReadFile("pins/" + name)
		if err != nil {
			return "", err
		}
		sum.Write(data)
	}
	dir := filepath.Join(cache, "parlor", fmt.Sprintf("%s-%x", k.name, sum.Sum(nil)[:6]))
	return dir, os.MkdirAll(dir, 0o755)
}

// installOnce takes a lock, since several test processes may ask at once.
func (k kit) installOnce(dir string) error {
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	marker := filepath.Join(dir, "installed")
	if _, err := os.Stat(marker); err == nil {
		return nil
	}
	for _, name := range k.pins {
		data, _ := pins.ReadFile("pins/" + name) // folder has read it already.
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)), data, 0o644); err != nil {
			return err
		}
	}
	for _, command := range k.commands {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GOBIN="+dir)
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", command[0], err, output)
		}
	}
	return os.WriteFile(marker, nil, 0o644)
}
