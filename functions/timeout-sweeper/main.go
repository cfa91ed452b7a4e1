// Timeout-sweeper is the Lambda function that enforces deadlines when no
// request does.
package main

import (
	"os"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/parlor/parlor/functions/internal/sweeper"
	"github.com/parlor/parlor/functions/internal/wiring"
	"github.com/parlor/parlor/functions/internal/wiring/schedules"
)

func main() {
	function := wiring.Load()
	lambda.Start(sweeper.Sweeper{Arena: function.Arena(schedules.Alarms(function.AWS)), Table: function.Table, Metrics: os.Stdout}.Handle)
}
