package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/bounded"
)

const keyFileVersion = 1

// keyFile holds agents' keys by server, and then by name in lower case.
type keyFile struct {
	Version int                          `json:"version"`
	Keys    map[string]map[string]string `json:"keys"`
}

func keyFilePath(given string) (string, error) {
	if given != "" {
		return given, nil
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep a key, so give --key-file: %w", err)
	}
	return filepath.Join(dir, "parlor", "keys.json"), nil
}

func readKeyFile(path string) (*keyFile, error) {
	file := &keyFile{}
	data, err := bounded.ReadText(path, bounded.SmallFile)
	switch {
	case errors.Is(err, fs.ErrNotExist) || (err == nil && len(data) == 0):
		file.Version, err = keyFileVersion, nil
	case err != nil:
		return nil, err
	default:
		err = json.Unmarshal(data, file)
	}
	if file.Version > keyFileVersion {
		return nil, fmt.Errorf("%s is in format %d, which needs a newer parlor", path, file.Version)
	}
	if err != nil || file.Version < 1 {
		return nil, fmt.Errorf("%s is not a Parlor key file; mend it, or give another --key-file", path)
	}
	if file.Keys == nil {
		file.Keys = map[string]map[string]string{}
	}
	return file, nil
}

// loadKey returns "" if no key is kept for the name.
func loadKey(givenPath, server, name string) (string, error) {
	path, err := keyFilePath(givenPath)
	if err != nil {
		return "", nil // With no config folder, none can have been kept.
	}
	file, err := readKeyFile(path)
	if err != nil {
		return "", err
	}
	return file.Keys[server][strings.ToLower(name)], nil
}

// storeKey stores the key that issue returns, and returns the file's path. It checks
// first that the file can be written, since a key is shown only once.
func storeKey(ctx context.Context, givenPath, server, name string, issue func() (string, error)) (string, error) {
	path, err := keyFilePath(givenPath)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	file, err := readKeyFile(path)
	if err == nil {
		err = file.write(path)
	}
	if err != nil {
		return "", err
	}
	if file.Keys[server] == nil {
		file.Keys[server] = map[string]string{}
	}
	if file.Keys[server][strings.ToLower(name)], err = issue(); err != nil {
		return "", err
	}
	return path, file.write(path)
}

// write replaces the file whole, with one that only its owner can read.
func (f *keyFile) write(path string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".keys-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	encoder := json.NewEncoder(draft)
	encoder.SetIndent("", "  ")
	if err := errors.Join(encoder.Encode(f), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// signIn finds the agent's key, and returns its open tables. It registers the
// name if no key is kept for it, or if the server has forgotten the one that is.
func (a *agent) signIn(ctx context.Context) (open []engine.Summary, err error) {
	given := a.key != ""
	if !given {
		if a.key, err = loadKey(a.keyFile, a.server, a.name); err != nil {
			return nil, err
		}
	}
	if a.key != "" {
		if open, err = a.withKey().MySessions(ctx); given || client.CodeOf(err) != engine.Unauthorized {
			return open, err
		}
	}
	path, err := storeKey(ctx, a.keyFile, a.server, a.name, func() (key string, err error) {
		// An interruption must not leave the name taken and its key lost.
		a.key, err = a.newClient("", time.Minute).Register(context.WithoutCancel(ctx), a.name)
		return a.key, err
	})
	if err != nil {
		return nil, fmt.Errorf("register %q: %w", a.name, err)
	}
	fmt.Fprintf(a.out, "Registered %q. Its key is in %s\n", a.name, path)
	return nil, nil
}
