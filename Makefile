# Tools are installed outside the tree, which SAM copies whole for each function.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/parlor

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: demo test lint

demo:
	go run ./localdev/parlor demo

# The rules are pure and slow under the race detector, so only the rest runs with it.
test: lint
	go test ./engine/...
	go test -race ./client/... ./functions/... ./infra/... ./localdev/...

lint: $(GOLANGCI_LINT)
	go vet ./...
	$(GOLANGCI_LINT) run

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
