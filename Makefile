# Tools are installed outside the tree, which SAM copies whole for each function.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/parlor

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

# A module of its own, which ./... leaves out. After a change to go.mod, run `go mod tidy` there too.
EXAMPLE := localdev/example

.PHONY: demo quick test lint lint-python stack sam-local cost bench scale quota soak

demo:
	go run ./localdev/parlor demo

PACKAGES = $(patsubst github.com/parlor/parlor/%,./%,$(shell go list ./...))

# Tests that work through a great many games, steps or ratings, and share no more between goroutines than smaller ones.
# `make quick` leaves them out, and `make test` runs them without the race detector, which slows them tenfold.
LARGE := OddsBeats|TheSolverBeats|TheSolverMovesAsOften|SleuthsWinMore|LuckAverages|ValuesAreWhatTheEngine
LARGE := $(LARGE)|IntervalsCover|TheIntervalCovers|IntervalsOfWins|ExamsAreUnbiased|CopiesOfCaller|AFieldOfEquals
LARGE := $(LARGE)|PagesThatWereSavedAtDifferentTimes|EachOfThreeThousandAgents|AlwaysPlayingTheDefault|.*Wherever.*Crashes
LARGE := $(LARGE)|AlteringAnyValue|SavedRecordsVerify|AReplayIsWhatItsServerShowed|EveryGameOpensWithItsTable
LARGE := $(LARGE)|NoReplyAboutAHugeRecord|NoReplyFullOfAsides|APageOfALongRecordCosts|ALongRecordOpens
LARGE := $(LARGE)|ALatePageOfATranscript|EveryPageOfSteps|TheSnapshotStaysSmall|TheBoardIsSure|ACallerBesideTwo
LARGE := $(LARGE)|PagesFromACheckpointAre|FiftySixLongGames|WorkCostsAsMuch|AMatchWaitsOutAServers|TwoHundredGamesEnding

# `make quick` needs only Go. It leaves out these suites, which build programs or drive other tools.
# Elsewhere, a test that needs more than Go skips under -short, as standin.DynamoDB does for its caller.
SUITES := ./localdev/e2e/% ./localdev/sam ./localdev/stack ./localdev/bench/% ./infra/dynamodb

# The race detector has nothing to find in the rules, which are pure, or where the subject is another process.
# The records package's one goroutine is raced by the command's tests.
# Go starts packages in the order given: the longest first.
ENGINE = $(filter-out ./engine/limits,$(filter ./engine ./engine/%,$(PACKAGES)))
UNRACED = ./localdev/e2e/browser ./localdev/sam ./localdev/stack ./localdev/e2e/interop \
	$(filter-out %/goclient %/browser %/interop,$(filter ./localdev/e2e/% ./localdev/bench/%,$(PACKAGES))) ./localdev/internal/records
SLOWEST_RACED := ./localdev/internal/server ./localdev/match ./infra/dynamodb ./localdev/players ./infra/arenatest
RACED = $(SLOWEST_RACED) $(filter-out $(ENGINE) $(UNRACED) $(SLOWEST_RACED),$(PACKAGES))
RACED_WITH_LARGE = $(sort $(dir $(shell grep -lE '^func Test($(LARGE))' $(wildcard $(RACED:=/*_test.go)))))

# Vetting is left to `make lint`. More packages run at once than there are cores, since many tests sleep.
GO_TEST := go test -vet=off -p 4 -timeout 30m

# These builds need no tables for a debugger, and no checks on uses of unsafe, of which Parlor has none.
RACE := -race -gcflags='all=-dwarf=false -d=checkptr=0'

quick test soak: export AWS_EC2_METADATA_DISABLED = true

# The compiler and the tests trade memory for time.
quick test: export GOGC = 400

quick:
	$(GO_TEST) -short -skip '^Test($(LARGE))' $(filter-out $(SUITES),$(PACKAGES))

test: lint
	$(GO_TEST) $(ENGINE)
	$(GO_TEST) $(UNRACED)
	GORACE=atexit_sleep_ms=0 $(GO_TEST) $(RACE) -skip '^Test($(LARGE))' $(RACED)
	$(GO_TEST) -run '^Test($(LARGE))' $(RACED_WITH_LARGE)
	cd $(EXAMPLE) && $(GO_TEST) ./...

# golangci-lint runs go vet's checks too.
lint: lint-python $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run
	cd $(EXAMPLE) && $(GOLANGCI_LINT) run

# It names its folders, since the manual has its readers save programs of their own in a clone.
lint-python:
	ruff=$$(go run ./localdev/internal/tool ruff) && "$$ruff" check --no-cache client localdev && "$$ruff" format --no-cache --check client localdev docs README.md
	mypy=$$(go run ./localdev/internal/tool mypy) && "$$mypy" --strict --cache-dir "$(TOOLS)/mypy-cache" client/python localdev/e2e/interop/testdata && \
		"$$mypy" --strict --ignore-missing-imports --cache-dir "$(TOOLS)/mypy-cache-untyped" \
		$$(find localdev -name '*.py' ! -path 'localdev/e2e/interop/testdata/*')

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

stack:
	go run ./localdev/stack

sam-local:
	localdev/sam/local.sh

cost:
	go run ./localdev/bench/cost

bench:
	go run ./localdev/bench/speed

scale:
	go run ./localdev/bench/scale

quota:
	go run ./localdev/bench/scale -only quota

# The fault tests of `make test`, at length and on a fresh seed, and then every fuzz target.
soak:
	localdev/e2e/faults/soak.sh

# `sam build` calls these, by the logical ids in template.yaml.
BOOTSTRAP = CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -trimpath -buildvcs=false -tags lambda.norpc \
	-ldflags '-s -w' -o "$(ARTIFACTS_DIR)/bootstrap"

build-CreateSessionFunction:
	$(BOOTSTRAP) ./functions/create-session

build-ActFunction:
	$(BOOTSTRAP) ./functions/act

build-MessageFunction:
	$(BOOTSTRAP) ./functions/message

build-ReadFunction:
	$(BOOTSTRAP) ./functions/read

build-TimeoutSweeperFunction:
	$(BOOTSTRAP) ./functions/timeout-sweeper

build-LobbyFunction:
	$(BOOTSTRAP) ./functions/lobby

build-SocketFunction:
	$(BOOTSTRAP) ./functions/socket

build-NotifierFunction:
	$(BOOTSTRAP) ./functions/notifier

build-WebhookSenderFunction:
	$(BOOTSTRAP) ./functions/webhook-sender

build-McpFunction:
	$(BOOTSTRAP) ./functions/mcp
