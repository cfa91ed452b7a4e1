package cli

import (
	_ "embed"

	"github.com/spf13/cobra"
)

var (
	//go:embed help/models.txt
	modelsTopic string
	//go:embed help/results.txt
	resultsTopic string
	//go:embed help/limits.txt
	limitsTopic string
	//go:embed help/stores.txt
	storesTopic string
)

// helpTopics are the pages of `parlor help` that belong to no one command.
func helpTopics() []*cobra.Command {
	return []*cobra.Command{
		{Use: "models", Short: "Players files, and how a model is asked, read and retried", Long: modelsTopic},
		{Use: "results", Short: "The JSON and the folder of a match or an exam", Long: resultsTopic},
		{Use: "limits", Short: "What one caller may do on a server", Long: limitsTopic},
		{Use: "stores", Short: "Where a server keeps its games", Long: storesTopic},
	}
}
