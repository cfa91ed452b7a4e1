PARLOR = $(shell go list -mod=readonly -f '{{.Module.Dir}}' github.com/parlor/parlor/engine)

# Builds Parlor's own template with this module's functions, for `sam deploy`.
.PHONY: sam-build
sam-build:
	sam build --template "$(PARLOR)/template.yaml" --base-dir . --build-in-source

# SAM calls this for each function. CreateSessionFunction is ./functions/create-session.
build-%Function:
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -trimpath -buildvcs=false -tags lambda.norpc -ldflags '-s -w' \
		-o "$(ARTIFACTS_DIR)/bootstrap" ./functions/$$(echo $* | sed 's/\(.\)\([[:upper:]]\)/\1-\2/g' | tr '[:upper:]' '[:lower:]')
