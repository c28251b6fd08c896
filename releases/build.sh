#!/bin/sh
# Builds static binaries that know their version, for GOOS and GOARCH.
# usage: build.sh FOLDER [COMMAND]
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

version=$(sh releases/version.sh)
# A copy of the source without .git is told the commit.
commit=${COMMIT:-$(git describe --always --abbrev=40 --dirty --exclude='*' 2>/dev/null || echo unknown)}
# The framework turns its features on by the version in its own stamp, so that one must be Kubernetes'.
kubernetes=$(sed -n 's|^[[:space:]]*k8s.io/component-base v0\.\([0-9.]*\).*|v1.\1|p' go.mod)
theirs=k8s.io/component-base/version
stamps="-X $theirs.gitVersion=$kubernetes -X $theirs.gitCommit=$commit"
stamps="$stamps -X '$theirs/verflag.programName=Mooring $version, built on Kubernetes'"
stamps="$stamps -X github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version.version=$version"

# grpcnotrace leaves out a debug page whose templates stop the linker from dropping unused
# methods. They would be 30 MB of the controller, and much of its resident memory.
CGO_ENABLED=0 go build -trimpath -tags=grpcnotrace -o "$out/" -ldflags "-s -w $stamps" "./cloud-controller-manager/cmd/${2:-...}"
