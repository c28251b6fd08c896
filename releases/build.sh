#!/bin/sh
# Builds static binaries that know their version, for GOOS and GOARCH.
# usage: build.sh FOLDER [COMMAND]
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

version=$(sh releases/version.sh)
# An image build has no .git, and is told the commit.
commit=${COMMIT:-$(git describe --always --abbrev=40 --dirty --exclude='*' 2>/dev/null || echo unknown)}
stamp=k8s.io/component-base/version

# grpcnotrace leaves out a debug page whose templates stop the linker from dropping unused
# methods. They would be 30 MB of the controller, and much of its resident memory.
CGO_ENABLED=0 go build -trimpath -tags=grpcnotrace -o "$out/" \
  -ldflags "-s -w -X $stamp.gitVersion=$version -X $stamp.gitCommit=$commit -X $stamp/verflag.programName=Mooring" \
  "./cloud-controller-manager/cmd/${2:-...}"
