# Everything builds with one of two sets of flags, with and without -race, so
# that the large Kubernetes packages are compiled at most twice.
export CGO_ENABLED := 0
export GOFLAGS := $(filter-out -trimpath,$(GOFLAGS)) -trimpath

.DEFAULT_GOAL := help
.PHONY: help build bench demo sandbox test test-unit test-e2e soak explore lint format generate vendor

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build the binaries into bin/
	sh releases/build.sh bin

demo: ## Show the controller at work on a local control plane and a simulated cloud
	@go build -o bin/e2e/ ./e2e/demo
	@bin/e2e/demo

sandbox: ## Start the same, and leave it up for kubectl and Terraform; SETTINGS='NAME=value ...' are the controller's
	@go build -o bin/e2e/ ./e2e/demo
	@bin/e2e/demo -sandbox $(SETTINGS)

bench: ## Measure calls, time, CPU and memory; ROWS=a,b picks some, BINARIES='x y' compares, BENCH=flags
	@go build -o bin/e2e/ ./e2e/bench
	@bin/e2e/bench -rows='$(ROWS)' $(BENCH) $(BINARIES)

test: test-unit test-e2e ## Run all tests

# These take the longest with the race detector, on paths that other tests take with it too.
WITHOUT_RACE := TestNodeJoinsPast|TestMembersThatArriveTogether|TestSeedsThatFoundBugs|TestOmittedFieldOpens|TestExplore$$
test-unit: ## Run the unit tests with the race detector, and all of chaos and the explorer without
	CGO_ENABLED=1 go test -race -timeout=30m -skip='$(WITHOUT_RACE)' ./cloud-controller-manager/... ./e2e/dosim/...
	go test -timeout=30m ./cloud-controller-manager/chaos ./cloud-controller-manager/explorer

test-e2e: ## Run the end-to-end tests; RUN=regexp picks some
	go test -count=1 -timeout=30m -run='$(RUN)' $$(go list ./... | grep -Ev '/(cloud-controller-manager|e2e/dosim)(/|$$)')

SEEDS ?= 1000
SEED ?= 1
soak: ## Churn under faults on a fake clock; SEEDS=n runs so many seeds, from SEED
	go test ./cloud-controller-manager/chaos -count=1 -timeout=0 -run='TestChurn$$' -seeds=$(SEEDS) -seed=$(SEED)

DEPTH ?= 5
explore: ## Check the invariants on every sequence of DEPTH=n moves; SCENARIO=regexp picks some, STEPS=1 shows the engine's steps
	go test ./cloud-controller-manager/explorer -count=1 -timeout=0 -v -run='TestExplore/$(SCENARIO)' -depth=$(DEPTH) $(if $(STEPS),-steps)

# Cached findings hold absolute paths, so a cache that checkouts share reports
# files of another checkout.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: ## Run golangci-lint and go vet
	lint=$$(bash hack/tools.sh golangci-lint) && "$$lint" run ./...
	go vet ./...

format: ## Format the Go code, and wrap it at 120 columns, as make lint expects
	lint=$$(bash hack/tools.sh golangci-lint) && "$$lint" fmt ./...

generate: ## Regenerate the generated files
	go generate ./...

vendor: ## Fill vendor/, for hermetic builds
	go mod vendor

-include releases/release.mk
-include e2e/traffic/traffic.mk
