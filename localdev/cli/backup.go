package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/infra/sqlite"
)

const backupHelp = `Copy a SQLite store to the new file COPY, which only its owner can read. The server
may go on running. A name that is taken is refused, as is a missing store.

The copy is written as COPY.partial-NUMBER, and gets its name once it has passed
SQLite's integrity check and been synced. Only SIGKILL or a crash leaves a partial
file behind, and you can delete it.

To restore, stop every server, move FILE, FILE-wal and FILE-shm away, and copy COPY
to FILE. parlor serve refuses a fresh backup that has an old log beside it.`

func backupCommand() *cobra.Command {
	var spec string
	cmd := &cobra.Command{
		Use:   "backup COPY",
		Short: "Copy a SQLite store, even while it is being served",
		Long:  backupHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("backup needs one name for the copy, as in: parlor backup copy.db")
			}
			path, ok := strings.CutPrefix(spec, "sqlite:")
			if !ok || path == "" {
				return fmt.Errorf("backup needs --store sqlite:FILE, not %q", spec)
			}
			if err := sqlite.Backup(cmd.Context(), path, args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Copied %s to %s, and checked the copy.\n", path, args[0])
			return err
		},
	}
	cmd.Flags().StringVar(&spec, "store", "sqlite:parlor.db", "the store to copy, as sqlite:FILE")
	return cmd
}
