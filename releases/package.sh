#!/usr/bin/env bash
# Fills a folder with a release: archives and their SBOMs, the krew manifest, the
# chart, the manifests and checksums. RELEASE_URL is where its files will be served.
# usage: package.sh FOLDER OS/ARCH...
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

version=$(sh releases/version.sh)
homepage=https://$(go list -m)
url=${RELEASE_URL:-$homepage/releases/download/$version}
url=${url%/}
if [[ ! $url =~ ^https?://[^[:space:]]+$ ]]; then
  echo "RELEASE_URL is '$url'. Give the URL of a folder, such as https://downloads.example.com/mooring/$version" >&2
  exit 1
fi
helm=$(bash hack/tools.sh helm)
syft=$(bash hack/tools.sh syft)
sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)

mkdir -p "$1"
dist=$(cd "$1" && pwd)
shift
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
release=$staging/release
mkdir "$release"

# pack ARCHIVE packs the folder of the same name, and writes the archive's SBOM.
pack() {
  local archive=$1 folder
  folder=${archive%.zip}
  folder=${folder%.tar.gz}
  cp LICENSE "$staging/$folder"
  if [[ $archive == *.zip ]]; then
    (cd "$staging" && zip -qrX "$release/$archive" "$folder")
  else
    tar -C "$staging" --owner=0 --group=0 --numeric-owner -czf "$release/$archive" "$folder"
  fi
  SYFT_CHECK_FOR_APP_UPDATE=false "$syft" scan --quiet "file:$release/$archive" \
    --source-name "$archive" --source-version "$version" --output "spdx-json=$release/$archive.spdx.json"
}

cat >"$release/mooring.yaml" <<END
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: mooring
spec:
  version: $version
  homepage: $homepage
  shortDescription: Inspect DigitalOcean load balancers
  description: |
    Lists, explains and previews the DigitalOcean load balancers of a cluster
    that runs Mooring, or is about to switch to it.
  platforms:
END

for platform; do
  os=${platform%/*} arch=${platform#*/}
  plugin=kubectl-mooring_${version}_${os}_$arch
  archive=$plugin.tar.gz binary=kubectl-mooring
  if [[ $os == windows ]]; then
    archive=$plugin.zip binary=kubectl-mooring.exe
  fi

  echo "Building $platform"
  # The servers run only on Linux.
  if [[ $os == linux ]]; then
    everything=mooring_${version}_${os}_$arch
    GOOS=$os GOARCH=$arch sh releases/build.sh "$staging/$everything"
    pack "$everything.tar.gz"
    mkdir "$staging/$plugin"
    cp "$staging/$everything/$binary" "$staging/$plugin"
  else
    GOOS=$os GOARCH=$arch sh releases/build.sh "$staging/$plugin" kubectl-mooring
  fi
  pack "$archive"

  checksum=$("${sha256[@]}" <"$release/$archive")
  cat >>"$release/mooring.yaml" <<END
    - selector:
        matchLabels: {os: $os, arch: "$arch"}
      uri: $url/$archive
      sha256: "${checksum%% *}"
      files:
        - {from: $plugin/*, to: .}
      bin: $binary
END
done

"$helm" package releases/chart --destination "$release" >/dev/null
for manifest in releases/*/"$version.yml"; do
  cp "$manifest" "$release/$(basename "$(dirname "$manifest")").yml"
done
cp cloud-controller-manager/api/v1alpha1/mooring.dev_*.yaml "$release"

cd "$release"
"${sha256[@]}" -- * | tee ../SHA256SUMS
mv -- * ../SHA256SUMS "$dist"
