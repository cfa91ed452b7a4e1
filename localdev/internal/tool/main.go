// Tool prints the path of a pinned tool, for the Makefile, and installs it on first use.
package main

import (
	"fmt"
	"os"

	"github.com/parlor/parlor/infra/standin"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: tool NAME")
		os.Exit(2)
	}
	path, err := standin.Tool(os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "tool:", err)
		os.Exit(1)
	}
	fmt.Println(path)
}
