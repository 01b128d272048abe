# Needs only Go, Node 20+ and make.

# The packages that test-go and lint-go cover, as in: make lint-go PACKAGES=./ir/...
PACKAGES ?= ./...
# An installed golangci-lint saves building the pinned one.
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2)
NPM_TOOLS := node_modules/.package-lock.json

.PHONY: test test-go lint lint-go lint-js format clean
.DELETE_ON_ERROR:

test: test-go

test-go:
	go test $(PACKAGES)

lint: lint-go lint-js

lint-go:
	$(GOLANGCI_LINT) run $(PACKAGES)

lint-js: $(NPM_TOOLS)
	npx biome check --error-on-warnings

format: $(NPM_TOOLS)
	go fmt ./...
	npx biome check --write

$(NPM_TOOLS): package-lock.json
	npm ci --ignore-scripts

clean:
	rm -rf bin build js/dist site/dist
