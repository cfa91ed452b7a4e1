// Stack runs template.yaml's functions on this machine, with no Docker.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func main() {
	var config lambdastack.Config
	var overrides map[string]string
	command := &cobra.Command{
		Use:          "stack",
		Short:        "Run template.yaml's functions under Lambda's emulator, with stand-ins for the rest of AWS",
		Args:         cobra.NoArgs,
		SilenceUsage: true,
		RunE: func(command *cobra.Command, _ []string) error {
			return serve(command.Context(), config, parameters(os.Getenv, overrides))
		},
	}
	command.Flags().StringVar(&config.Address, "addr", "127.0.0.1:8080", "the address to listen on")
	command.Flags().IntVar(&config.Concurrency, "concurrency", 0, "the account's limit on invocations at once; 0 for none")
	command.Flags().StringToStringVar(&overrides, "parameter", nil, "a template parameter, as `Name=value`; may be repeated")

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := command.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

// parameters reads the environment as parlor serve does. Access is open,
// unless there is a key.
func parameters(getenv func(string) string, overrides map[string]string) map[string]string {
	values := map[string]string{"OperatorKey": getenv("PARLOR_OPERATOR_KEY"), "Access": getenv("PARLOR_ACCESS")}
	if webhooks := getenv("PARLOR_WEBHOOKS"); webhooks != "" {
		values["Webhooks"] = webhooks
	}
	if limits := getenv("PARLOR_LIMITS"); limits != "" {
		values["Limits"] = limits
	}
	maps.Copy(values, overrides)
	if values["Access"] == "" && values["OperatorKey"] == "" {
		values["Access"] = "open"
	} else if values["Access"] == "" {
		values["Access"] = "invite"
	}
	return values
}

func serve(ctx context.Context, config lambdastack.Config, parameters map[string]string) error {
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	template, err := lambdastack.Load(parameters)
	if err != nil {
		return err
	}
	log.Info("building", "functions", len(template.Functions))
	binaries, err := lambdastack.Build(template)
	if err != nil {
		return err
	}
	defer binaries.Remove()
	config.Template, config.Binaries, config.Log = template, binaries, printLog
	stack, err := lambdastack.Start(config)
	if err != nil {
		return err
	}
	defer stack.Close()
	log.Info("serving", "url", stack.URL, "access", parameters["Access"], "dynamodb", stack.Table.URL, "table", stack.Table.Name)
	<-ctx.Done()
	return nil
}

var lambdasOwnLine = regexp.MustCompile(`^(START|END|REPORT) RequestId`)

func printLog(function, line string) {
	if !lambdasOwnLine.MatchString(line) {
		fmt.Fprintln(os.Stderr, function, line)
	}
}
