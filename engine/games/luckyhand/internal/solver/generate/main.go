// Command generate writes the solver's strategy files. `go generate` runs it from the solver's folder.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

func main() {
	parts := map[string]func() map[string][]byte{"solutions": solver.SolutionFiles, "situations": solver.SituationFiles}
	if len(os.Args) != 2 || parts[os.Args[1]] == nil {
		log.Fatal("usage: generate solutions|situations")
	}
	for name, file := range parts[os.Args[1]]() {
		if err := os.WriteFile(filepath.Join("strategy", name), file, 0o644); err != nil {
			log.Fatal(err)
		}
		log.Printf("wrote %s, %d bytes", name, len(file))
	}
}
