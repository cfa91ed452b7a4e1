// Cost prices the published game on the local stack, by push and by ?wait, and
// then measures each function's cold start. docs/server/cost.md has the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func main() {
	var pace time.Duration
	var starts int
	command := &cobra.Command{
		Use:          "cost",
		Short:        "Price a game on AWS, and measure the functions' cold starts",
		Args:         cobra.NoArgs,
		SilenceUsage: true,
		RunE: func(command *cobra.Command, _ []string) error {
			if pace < 0 || pace > 30*time.Second || starts < 0 {
				return errors.New("--pace must be from 0 to 30s, and --starts cannot be negative")
			}
			return measure(command.Context(), pace, starts)
		},
	}
	command.Flags().DurationVar(&pace, "pace", publishedPace, "the time between moves; 0 skips the game. Nothing is scaled, so a faster game costs less")
	command.Flags().IntVar(&starts, "starts", 151, "cold starts of each binary; 0 skips them")

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func measure(ctx context.Context, pace time.Duration, starts int) error {
	config, err := build()
	if err != nil {
		return err
	}
	defer config.Binaries.Remove()

	// Each part prints as it ends, and runs even if the other has failed.
	if pace > 0 {
		fmt.Fprintf(os.Stderr, "Replaying the published game, with a move every %v.\n", pace)
		var used []*usage
		if used, err = meterGames(ctx, config, pace); err == nil {
			printBills(os.Stdout, used, pace == publishedPace)
		}
	}
	if starts > 0 && ctx.Err() == nil {
		fmt.Fprintf(os.Stderr, "Starting each binary %d times.\n", starts)
		err = errors.Join(err, measureStarts(ctx, os.Stdout, config, starts))
	}
	return err
}

func build() (lambdastack.Config, error) {
	// The sender's cold start posts to a receiver on loopback.
	template, err := lambdastack.Load(map[string]string{"Access": "open", "Webhooks": "any"})
	if err != nil {
		return lambdastack.Config{}, err
	}
	// The recurring sweep costs the same however many games there are.
	template.Recurring = nil
	addBare(template)
	binaries, err := lambdastack.Build(template)
	return lambdastack.Config{Template: template, Binaries: binaries}, err
}
