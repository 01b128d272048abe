# Needs only Go, Node 20+ and make.

# The packages that test-go and lint-go cover, as in: make lint-go PACKAGES=./ir/...
PACKAGES ?= ./...
# An installed golangci-lint saves building the pinned one.
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2)
NPM_TOOLS := node_modules/.package-lock.json
HOST_TOOLS := js/test/hosts/node_modules/.package-lock.json
SITE_TOOLS := site/node_modules/.package-lock.json
WASM := js/dist/optlet.wasm
# Flags for the module's linker, as in: make wasm LINK=-names
LINK ?=

.PHONY: demo build native wasm package site serve generate test test-go test-js test-hosts test-site fuzz bench bench-site lint lint-go lint-js format clean
.DELETE_ON_ERROR:

demo: package
	node examples/demo.js

build: native package

native:
	CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o bin/optlet ./cmd/optlet

wasm: build/wasm.mod
	go run ./internal/wasmlink/link -o $(WASM) $(LINK) -- -modfile=$< ./wasm

# The module links a copy of easyjson's lexer and writer in which three heavy imports name wasm/standin.
build/wasm.mod: go.mod go.sum
	go mod download github.com/mailru/easyjson
	set -e; original=$$(go list -m -f '{{.Dir}}' github.com/mailru/easyjson); rm -rf build/easyjson; \
	for file in ./go.mod buffer/pool.go jwriter/writer.go jlexer/lexer.go jlexer/error.go jlexer/bytestostr.go; do \
	  mkdir -p build/easyjson/$${file%/*}; \
	  sed -E 's,"(encoding/)?(fmt|net|json)"$$,\2 "github.com/optlet/optlet/wasm/standin",' \
	    "$$original/$$file" >build/easyjson/$$file; \
	done
	cp go.sum build/wasm.sum
	go mod edit -print -replace github.com/mailru/easyjson=./build/easyjson >$@

package: wasm js/dist/index.js

js/dist/index.js: $(wildcard js/src/*.ts js/src/*/*.ts js/src/*/*.css) js/build.js js/tsconfig.json $(NPM_TOOLS)
	node_modules/.bin/tsc -p js
	node js/build.js

site: package $(SITE_TOOLS)
	node site/build.js

serve: site
	node site/serve.js

# Run this after changing a type that travels as JSON.
generate:
	go run -tags generate ./wasm/wire/generate

test: test-go test-js test-hosts test-site

test-go:
	go test $(PACKAGES)

test-js: build
	node --test js/test/*.test.js

test-hosts: package $(HOST_TOOLS)
	node --test --test-concurrency=2 js/test/hosts/*.test.js

test-site: site
	cd site && node_modules/.bin/playwright test

# Go's default would spend most of the time on shrinking inputs that do not fail.
FUZZ = -run - -fuzztime $(or $(FUZZTIME),2m) -fuzzminimizetime 10x -fuzz
fuzz:
	go test ./internal/fuzz $(FUZZ) LLVM
	go test ./internal/fuzz $(FUZZ) SIL
	go test ./wazero_test $(FUZZ) JSON

# For the flags: make bench BENCH=-help
bench: build $(HOST_TOOLS)
	go run ./bench $(BENCH)

# To time files of your own: make bench-site BENCH='small.ll large.ll'
bench-site: site
	node site/bench.js $(BENCH)

lint: lint-go lint-js

lint-go:
	$(GOLANGCI_LINT) run $(PACKAGES)
	$(if $(filter ./... ./wasm%,$(PACKAGES)),GOOS=wasip1 GOARCH=wasm go vet ./wasm ./wasm/bare)

lint-js: $(NPM_TOOLS) $(SITE_TOOLS)
	node_modules/.bin/biome check --error-on-warnings js site bench examples *.json
	node_modules/.bin/tsc -p js --noEmit
	node_modules/.bin/tsc -p site

format: $(NPM_TOOLS)
	go fmt ./...
	node_modules/.bin/biome check --write

$(NPM_TOOLS): package-lock.json
	npm ci --ignore-scripts

# Deno and Bun find their programs in install scripts.
$(HOST_TOOLS): js/test/hosts/package-lock.json
	npm ci --prefix js/test/hosts

$(SITE_TOOLS): site/package-lock.json
	cd site && npm ci --ignore-scripts

clean:
	rm -rf bin build js/dist site/dist
