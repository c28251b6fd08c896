VERSION := $(shell sh releases/version.sh)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
BINDIR ?= $(or $(shell go env GOBIN),$(firstword $(subst :, ,$(shell go env GOPATH)))/bin)

.PHONY: manifests install publish release test-release test-upgrade record-release test-image e2e-live

generate: manifests

manifests:
	bash releases/manifests.sh

install: ## Install the binaries into BINDIR, by default Go's
	sh releases/build.sh '$(BINDIR)'

publish: ## Push the image and the chart to REGISTRY, such as registry.example.com/team
	bash releases/publish.sh $(filter linux/%,$(PLATFORMS))

release: ## Put archives, SBOMs, the krew manifest, the chart, manifests and checksums into dist/
	rm -rf dist
	bash releases/package.sh dist $(PLATFORMS)

test-release: ## Test the binaries of a release archive; needs Linux
	set -e; dir=$$(mktemp -d); trap 'rm -rf "$$dir"' EXIT; \
	bash releases/package.sh "$$dir" linux/$$(go env GOHOSTARCH); \
	(cd "$$dir" && sha256sum --check --quiet SHA256SUMS && tar -xzf mooring_*.tar.gz --strip-components=1); \
	for archive in "$$dir"/*.tar.gz; do grep -qF pkg:golang/github.com/digitalocean/godo@ "$$archive.spdx.json"; done; \
	for command in $(notdir $(wildcard cloud-controller-manager/cmd/*)); do "$$dir/$$command" --version | grep -F ' $(VERSION)'; done; \
	MOORING_BIN_DIR=$$dir go test -count=1 -run='^TestChart(Lifecycle|Webhook)$$' ./e2e

test-upgrade: ## Build each release, run it, and upgrade to the working tree
	bash releases/test-upgrade.sh TestUpgradeFromTheRunningRelease

# The names are read off the recorded state, so that comes first.
record-release: ## Record again what each release stores and documents, in e2e/upgrade/testdata
	bash releases/test-upgrade.sh TestRecordState TestRecordNames

test-image: ## Publish to a registry on loopback, and install the chart and the plugin; needs Linux
	go test ./e2e/publish -count=1 -timeout=60m -v -platforms='$(filter linux/%,$(PLATFORMS))'

e2e-live: ## Run against a real DigitalOcean account; CONTRIBUTING.md says how
	@go build -o bin/e2e/ ./e2e/live
	@bin/e2e/live
