export CGO_ENABLED := 0

# Narrow the tests or the ratios: make test PKG=./models, make bench BENCH=TrainingStep
BENCH ?= SelfPlay|TrainingStep|Peers|Python|Workers|ManyCores
PKG ?= ./...
PYTHON ?= python3
SEED ?= 1

POUNCE := .bin/pounce$(shell go env GOEXE)
LINT_VERSION := v2.15.0
LINT_DIR := .tools/golangci-lint-$(LINT_VERSION)
LINT := $(LINT_DIR)/golangci-lint$(shell go env GOEXE)
DIST_TOOLS := .tools/goreleaser-2.11.2

VERSION := $(shell sh .ci/version)
STAMP := -X github.com/pounce/pounce/cmd/cli.version=$(VERSION)

# The tests that need a browser, a NATS server or Python are a module of their own.
INTEGRATION := cmd/integration
WHOLE := $(filter ./...,$(PKG))

# The packages that start goroutines. An internal one is mostly tested through those that
# import it, so it brings in the tree above it.
STARTS_GOROUTINE := ^[[:space:]]*go [[:alpha:]].*[({]|\.Go[(]
CONCURRENT = $(shell git grep --untracked -lE '$(STARTS_GOROUTINE)' -- '*.go' ':!$(INTEGRATION)' | \
	sed -E 's|/[^/]*$$||; s|/internal(/.*)?$$|/...|; s|^|./|' | sort -u)

.PHONY: build install test test-integration test-short test-race test-firefox test-python test-dist dist lint lint-js bench strength scaling quickstart web pretrained

build:
	go build -ldflags '$(STAMP)' -o $(POUNCE) ./cmd/pounce

install:
	go install -ldflags '$(STAMP)' ./cmd/pounce

test:
	go test $(PKG)

test-integration:
	go test -C $(INTEGRATION) ./...

test-short:
	go test -short $(PKG)

test-firefox:
	TEST_BROWSER=firefox go test -C $(INTEGRATION) -run Browser ./browser

test-python:
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check env/python
	cd env/python && $(PYTHON) -m mypy --strict && $(PYTHON) -m pytest

test-dist: dist .ci/js/node_modules
	TEST_DIST="$(CURDIR)/.bin/dist" TEST_TARGETS='$(TARGETS)' go test -C $(INTEGRATION) -count 1 -run '^TestDist' ./dist ./browser

# The race detector needs cgo, and so a C compiler. Tests start pounce hundreds of times, and kill
# some of those, so it must not linger at its exit nor wait for that to report a race.
RACE := CGO_ENABLED=1 GORACE='atexit_sleep_ms=0 halt_on_error=1'
test-race:
	$(RACE) go test -race -short $(CONCURRENT)
	$(RACE) go test -C $(INTEGRATION) -race -short ./...

lint: $(LINT)
	$(LINT) run $(PKG)
	$(if $(WHOLE),cd $(INTEGRATION) && "$(CURDIR)/$(LINT)" run ./...)
	GOOS=js GOARCH=wasm $(LINT) run --tests=false --disable unused ./cmd/pounce ./cmd/cli/browser ./models/inference ./models/internal/kernel

# The page's first scripts are older than these checks, and are left as they are.
WEB := cmd/cli/internal/web
lint-js: .ci/js/node_modules
	.ci/js/node_modules/.bin/eslint --config .ci/js/eslint.config.js $(WEB)/site $(INTEGRATION)/browser/testdata $(WEB)/page/js eval/report/tournament.js
	.ci/js/node_modules/.bin/tsc --project .ci/js
	.ci/js/node_modules/.bin/tsc --project .ci/js/page.json

.ci/js/node_modules: .ci/js/package-lock.json
	npm ci --prefix .ci/js --no-audit --no-fund
	touch $@

# One package at a time, so that the ratios do not compete for cores. Those that lack Python are skipped, even in CI.
bench:
	CI= go test -run '^$$' -bench '$(BENCH)' -v ./train/alphazero
	CI= go test -C $(INTEGRATION) -run '^$$' -bench '$(BENCH)' -v -timeout 0 .

# Trains a preset and prints its published measures. AGENT=pretrained, or AGENT=RUN, scores with no training.
strength:
	go test ./train -run '^$$' -bench Strength -timeout 0 -args -preset '$(PRESET)' -seed '$(SEED)' \
		-agent '$(if $(filter pretrained,$(AGENT)),pretrained,$(abspath $(AGENT)))'

# Plots the checkpoints of some runs against the exact opponent: make scaling RUNS='runs/circlecat runs/circlecat-long'
scaling:
	go test ./train -run '^$$' -bench Scaling -timeout 0 -args -runs '$(abspath $(RUNS))'

quickstart: build
	$(POUNCE) train quickstart

web: build
	$(POUNCE) web --out .bin/web

# All six systems, or only some: make dist TARGETS=linux_amd64,darwin_arm64
dist: build $(DIST_TOOLS)/ready
	rm -rf .bin/dist .bin/npm
	mkdir .bin/dist
	$(POUNCE) web --out .bin/npm >/dev/null
	cd .bin/npm && npm pkg set version=$(VERSION) && npm pkg delete private && npm pack --loglevel warn --pack-destination ../dist
	sed '$(if $(TARGETS),s/targets: .*/targets: [$(TARGETS)]/)' .goreleaser.yaml | \
		DIST_VERSION=$(VERSION) DIST_STAMP='$(STAMP)' DIST_TOOLS="$(CURDIR)/$(DIST_TOOLS)/bin" \
		$(DIST_TOOLS)/bin/goreleaser release --snapshot --clean --timeout 2h --config -
	find .bin/release -maxdepth 1 -type f \( -name 'pounce_*' -o -name checksums.txt \) -exec mv {} .bin/dist \;
	rm -rf .bin/release .bin/npm

# Trains the policies that are built into the program.
pretrained: build
	rm -rf runs/pretrained
	set -e; for file in agents/pretrained/*/*.safetensors; do \
		preset=$$(basename $$file .safetensors); \
		$(POUNCE) train $$preset --out runs/pretrained/$$preset; \
		cp runs/pretrained/$$preset/best.safetensors $$file; \
	done

$(LINT):
	GOBIN="$(CURDIR)/$(LINT_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# GoReleaser takes far longer to compile than Pounce does, so it comes ready built.
$(DIST_TOOLS)/ready:
	@command -v micromamba >/dev/null || { echo 'make dist needs micromamba on PATH, to install GoReleaser and hatchling' >&2; exit 1; }
	rm -rf $(DIST_TOOLS)
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(DIST_TOOLS)" --override-channels --channel conda-forge \
		$(subst -,=,$(notdir $(DIST_TOOLS))) python=3.12 'hatchling>=1.24'
	touch $@
