# Tools are installed outside the tree, which SAM copies whole for each function.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/parlor

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

# A module of its own, which ./... leaves out. After a change to go.mod, run `go mod tidy` there too.
EXAMPLE := localdev/example

.PHONY: demo test lint lint-python stack sam-local cost bench scale quota soak

demo:
	go run ./localdev/parlor demo

# The rules are pure and slow under the race detector, as are the fits of these tests, so only the rest runs with it.
LARGE_FITS := TestPagesThatWereSavedAtDifferentTimes|TestEachOfThreeThousandAgents
test: export AWS_EC2_METADATA_DISABLED = true
test: lint
	go test ./engine/...
	go test -run '$(LARGE_FITS)' ./infra/arenatest
	go test -race -skip '$(LARGE_FITS)' -timeout 30m ./client/... ./functions/... ./infra/... ./localdev/...
	go -C $(EXAMPLE) test ./...

lint: lint-python $(GOLANGCI_LINT)
	go vet ./...
	$(GOLANGCI_LINT) run
	cd $(EXAMPLE) && go vet ./... && $(GOLANGCI_LINT) run

lint-python:
	ruff=$$(go run ./localdev/internal/tool ruff) && "$$ruff" check --no-cache . && "$$ruff" format --no-cache --check .
	mypy=$$(go run ./localdev/internal/tool mypy) && "$$mypy" --strict --cache-dir "$(TOOLS)/mypy-cache" client/python localdev/e2e/interop/testdata && \
		"$$mypy" --strict --ignore-missing-imports --cache-dir "$(TOOLS)/mypy-cache-untyped" \
		$$(find . -name '*.py' ! -path './.*' ! -path './client/python/*' ! -path './localdev/e2e/interop/testdata/*')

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
