// Command generate solves Lucky Hand, and writes the strategy files into a folder.
package main

import (
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/parlor/parlor/engine/games/luckyhand/internal/solver"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	var jobs sync.WaitGroup
	for name, solve := range map[string]func() []byte{
		"two-seats.gz":   func() []byte { return solver.Solve(2, 5000) },
		"three-seats.gz": func() []byte { return solver.Solve(3, 1000) },
		"situations.gz":  func() []byte { return solver.Approximate(200_000) },
	} {
		jobs.Go(func() {
			file := solve()
			if err := os.WriteFile(filepath.Join(os.Args[1], name), file, 0o644); err != nil {
				log.Fatal(err)
			}
			log.Printf("wrote %s, %d bytes", name, len(file))
		})
	}
	jobs.Wait()
}
