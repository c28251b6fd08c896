#!/usr/bin/env bash
# Prints the path of a development tool, installing it first if need be.
# Installed tools are cached outside the repository.
set -euo pipefail

readonly kubernetes_version=1.34.3
readonly golangci_version=2.12.2
readonly helm_version=4.2.4
readonly provider_version=1.20.0
readonly kubernetes_provider_version=3.1.0
readonly crane_version=0.21.6
readonly syft_version=1.44.0
readonly krew_version=0.5.0
readonly cache="${XDG_CACHE_HOME:-$HOME/.cache}/mooring"

die() {
  printf '%s\n' "$@" >&2
  exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

# found ends the script with the first of its arguments that is an executable.
found() {
  local path
  for path; do
    if [[ -f $path && -x $path ]]; then
      echo "$path"
      exit 0
    fi
  done
}

# on_path ends the script with the tool on PATH, if there is one.
on_path() { found "$(command -v "$1" || true)"; }

# conda_install NAME ARGS... fills $cache/NAME from conda-forge. Test packages
# call this at the same time, so each installs apart and the first to finish
# publishes its folder with a link.
conda_install() {
  local prefix="$cache/$1" staging
  shift
  have micromamba || return 1
  echo "Installing $* into $prefix" >&2
  mkdir -p "$cache"
  staging=$(mktemp -d "$prefix.XXXXXX")
  if ! micromamba create --quiet --yes --prefix "$staging/env" --override-channels --channel conda-forge "$@" >&2; then
    rm -rf "$staging"
    return 1
  fi
  if [[ -e $prefix ]] || ! ln -sn "$staging/env" "$prefix" 2>/dev/null; then
    rm -rf "$staging"
  fi
}

# conda_tool NAME PATTERN ARGS... ends the script with the executable that
# matches PATTERN in $cache/NAME, installing ARGS there if there is none.
conda_tool() {
  local name=$1 pattern=$2
  shift 2
  found "$(compgen -G "$cache/$name/$pattern" | head -n 1)"
  if conda_install "$name" "$@"; then
    found "$(compgen -G "$cache/$name/$pattern" | head -n 1)"
  fi
}

# go_tool FILE PACKAGE@VERSION builds a program as $cache/FILE and ends the script
# with it. It is moved there once whole, as another caller may be looking for it.
go_tool() {
  local file="$cache/$1" staging
  echo "Building $2 into $file, which takes some minutes" >&2
  mkdir -p "${file%/*}"
  staging=$(mktemp -d "$file.XXXXXX")
  # A release for another platform needs the tool for this one.
  if GOBIN=$staging GOOS='' GOARCH='' go install "$2" >&2; then
    mv "$staging/${file##*/}" "$file"
  fi
  rm -rf "$staging"
  found "$file"
}

# debian_promtool takes promtool out of its package, which it does not install:
# that would need root, and start Prometheus. conda-forge's build lacks it.
debian_promtool() (
  have apt-get || exit 0
  echo "Unpacking promtool into $cache" >&2
  mkdir -p "$cache"
  staging=$(mktemp -d "$cache/promtool.XXXXXX")
  trap 'rm -rf "$staging"' EXIT
  cd "$staging"
  mkdir -p lists/partial
  apt=(apt-get -qq -o "Dir::State::Lists=$staging/lists" -o "Dir::Cache=$staging" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2 || exit 0
  # Later releases of Debian have split it off.
  "${apt[@]}" download promtool 2>/dev/null || "${apt[@]}" download prometheus >&2 || exit 0
  dpkg-deb --extract prom*.deb root
  mv root/usr/bin/promtool "$cache"
)

conda_control_plane() {
  conda_tool controlplane "bin/$1" \
    "kubernetes-server=$kubernetes_version" "kubernetes-client=$kubernetes_version" etcd
}

control_plane() {
  local tool=$1 dir
  if [[ -n ${KUBEBUILDER_ASSETS:-} ]]; then
    found "$KUBEBUILDER_ASSETS/$tool"
    die "KUBEBUILDER_ASSETS is $KUBEBUILDER_ASSETS, which has no $tool." \
      "Point it at a folder with etcd, kube-apiserver and kubectl, or unset it."
  fi
  conda_control_plane "$tool"

  local setup_envtest=(go run sigs.k8s.io/controller-runtime/tools/setup-envtest@v0.25.3)
  have setup-envtest && setup_envtest=(setup-envtest)
  found "$cache"/envtest/k8s/"${kubernetes_version%.*}".*/"$tool"
  if dir=$("${setup_envtest[@]}" use "${kubernetes_version%.*}.x" --bin-dir "$cache/envtest" -p path); then
    found "$dir/$tool"
  fi
  die "Could not get $tool. Do one of these:" \
    "  - install micromamba, which gets it from conda-forge;" \
    "  - install setup-envtest, which needs internet access;" \
    "  - set KUBEBUILDER_ASSETS to a folder with etcd, kube-apiserver and kubectl."
}

case "${1:-}" in
etcd | kube-apiserver | kubectl)
  control_plane "$1"
  ;;
kube-controller-manager | kube-scheduler | kube-proxy)
  # setup-envtest has none of these.
  found "${KUBEBUILDER_ASSETS:-}/$1"
  conda_control_plane "$1"
  on_path "$1"
  die "Could not get $1. Put version $kubernetes_version on PATH, or install micromamba."
  ;;
golangci-lint)
  # Another version's findings would differ from CI's.
  if have golangci-lint && [[ $(golangci-lint --version) == *"$golangci_version "* ]]; then
    on_path golangci-lint
  fi
  conda_tool "golangci-lint-$golangci_version" bin/golangci-lint "golangci-lint=$golangci_version"
  die "Could not get golangci-lint. Put version $golangci_version on PATH, or install micromamba."
  ;;
helm)
  on_path helm
  found "$cache/helm-$helm_version/helm"
  conda_tool helm bin/helm kubernetes-helm
  go_tool "helm-$helm_version/helm" "helm.sh/helm/v4/cmd/helm@v$helm_version"
  die "Could not get helm. Put it on PATH, or install micromamba."
  ;;
crane)
  # Not from PATH: publishing relies on flags and output that older versions lack.
  found "$cache/crane-$crane_version-go/crane"
  conda_tool "crane-$crane_version" bin/crane "crane=$crane_version"
  go_tool "crane-$crane_version-go/crane" "github.com/google/go-containerregistry/cmd/crane@v$crane_version"
  die "Could not get crane. Install micromamba, or let Go download modules."
  ;;
syft)
  on_path syft
  found "$cache/syft-$syft_version-go/syft"
  conda_tool "syft-$syft_version" bin/syft "syft=$syft_version"
  go_tool "syft-$syft_version-go/syft" "github.com/anchore/syft/cmd/syft@v$syft_version"
  die "Could not get syft. Put it on PATH, or install micromamba."
  ;;
kubectl-krew)
  on_path kubectl-krew
  conda_tool "krew-$krew_version" bin/kubectl-krew "kubectl-krew=$krew_version"
  die "Could not get krew. Put kubectl-krew on PATH, or install micromamba."
  ;;
promtool)
  on_path promtool
  found "$cache/promtool"
  debian_promtool
  found "$cache/promtool"
  die "Could not get promtool, which comes with Prometheus. Put it on PATH."
  ;;
tofu)
  on_path tofu
  conda_tool opentofu bin/tofu opentofu
  die "Could not get OpenTofu. Put tofu on PATH, or install micromamba."
  ;;
terraform-provider-digitalocean)
  on_path terraform-provider-digitalocean
  # Its dependency is Terraform itself, for which OpenTofu stands in.
  conda_tool "terraform-provider-$provider_version" 'bin/terraform-provider-digitalocean*' \
    --no-deps "terraform-provider-digitalocean=$provider_version"
  die "Could not get terraform-provider-digitalocean. Put it on PATH, or install micromamba."
  ;;
terraform-provider-kubernetes)
  on_path terraform-provider-kubernetes
  conda_tool "terraform-provider-kubernetes-$kubernetes_provider_version" 'plugins/*/hashicorp/kubernetes/*/*/terraform-provider-kubernetes*' \
    --no-deps "terraform-provider-kubernetes=$kubernetes_provider_version"
  die "Could not get terraform-provider-kubernetes. Put it on PATH, or install micromamba."
  ;;
*)
  die "usage: $0 etcd|kube-apiserver|kubectl|kube-controller-manager|kube-scheduler|kube-proxy|golangci-lint|helm|crane|syft|kubectl-krew|promtool|tofu|terraform-provider-digitalocean|terraform-provider-kubernetes"
  ;;
esac
