// Cost replays the published game on the local stack and prices it, and then
// measures each function's cold start. docs/cost.md has the method.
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
	template, err := lambdastack.Load(map[string]string{"Access": "open"})
	if err != nil {
		return err
	}
	// The recurring sweep costs the same however many games there are.
	template.Recurring = nil
	addBare(template)
	binaries, err := lambdastack.Build(template)
	if err != nil {
		return err
	}
	defer binaries.Remove()
	config := lambdastack.Config{Template: template, Binaries: binaries}

	if pace > 0 {
		fmt.Fprintf(os.Stderr, "Replaying the published game, with a move every %v.\n", pace)
		used, err := meterGame(ctx, config, pace)
		if err != nil {
			return err
		}
		used.print(os.Stdout, pace == publishedPace)
	}
	if starts > 0 {
		fmt.Fprintf(os.Stderr, "Starting each binary %d times.\n", starts)
		return measureStarts(ctx, os.Stdout, config, starts)
	}
	return nil
}
