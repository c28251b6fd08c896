#!/usr/bin/env bash
# Renders the chart into the plain manifests of its version.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

helm=$(bash ../hack/tools.sh helm)
version=$(sh version.sh)

# render BINARY ARGS... writes BINARY/$version.yml.
render() {
  local binary=$1 objects
  shift
  # Versions of helm differ in their blank lines.
  objects=$("$helm" template mooring chart --namespace kube-system "$@" | grep -Ev '^(# Source: .*)?$')
  mkdir -p "$binary"
  printf '%s\n' "# Generated from releases/chart by \"make generate\". DO NOT EDIT." "$objects" >"$binary/$version.yml"
}

render digitalocean-cloud-controller-manager
render digitalocean-cloud-controller-manager-admission-server --set webhook.enabled=true \
  --show-only templates/webhook/rbac.yaml \
  --show-only templates/webhook/deployment.yaml \
  --show-only templates/webhook/configuration.yaml
