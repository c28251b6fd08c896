VERSION := $(shell sh releases/version.sh)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
BINDIR ?= $(or $(shell go env GOBIN),$(firstword $(subst :, ,$(shell go env GOPATH)))/bin)
IMAGE ?= localhost/mooring:$(VERSION)
ENGINE ?= $(firstword $(shell for engine in docker podman buildah; do command -v $$engine; done))

.PHONY: manifests install image release test-release test-upgrade record-release test-image e2e-live

generate: manifests

manifests:
	bash releases/manifests.sh

install: ## Install the binaries into BINDIR, by default Go's
	sh releases/build.sh '$(BINDIR)'

image: ## Build the image IMAGE with docker, podman or buildah
	$(or $(ENGINE),$(error No docker, podman or buildah on PATH: install one, or name it with ENGINE=...)) build \
		--build-arg COMMIT="$$(git describe --always --abbrev=40 --dirty --exclude='*')" --tag '$(IMAGE)' $(IMAGE_FLAGS) .

release: ## Put archives, the chart, manifests and checksums into dist/
	rm -rf dist
	bash releases/package.sh dist $(PLATFORMS)

test-release: ## Test the binaries of a release archive; needs Linux
	set -e; dir=$$(mktemp -d); trap 'rm -rf "$$dir"' EXIT; \
	bash releases/package.sh "$$dir" linux/$$(go env GOHOSTARCH); \
	(cd "$$dir" && sha256sum --check --quiet SHA256SUMS && tar -xzf mooring_*.tar.gz --strip-components=1); \
	for command in $(notdir $(wildcard cloud-controller-manager/cmd/*)); do "$$dir/$$command" --version | grep -F ' $(VERSION)'; done; \
	MOORING_BIN_DIR=$$dir go test -count=1 -run='^TestChart(Lifecycle|Webhook)$$' ./e2e

test-upgrade: ## Build each release, run it, and upgrade to the working tree
	bash releases/test-upgrade.sh TestUpgradeFromTheRunningRelease

# The names are read off the recorded state, so that comes first.
record-release: ## Record again what each release stores and documents, in e2e/upgrade/testdata
	bash releases/test-upgrade.sh TestRecordState TestRecordNames

test-image: ## Build the image without a network, and check it; needs Linux, buildah and root
	bash releases/test-image.sh

e2e-live: ## Run against a real DigitalOcean account; CONTRIBUTING.md says how
	@go build -o bin/e2e/ ./e2e/live
	@bin/e2e/live
