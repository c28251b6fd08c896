#!/usr/bin/env bash
# Pushes the image to $REGISTRY/mooring, and the chart to $REGISTRY/charts/mooring.
# It needs no container engine, and pulls nothing from another registry.
# usage: REGISTRY=HOST[/PATH] [PLAIN_HTTP=true] publish.sh linux/ARCH...
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

die() {
  echo "publish: $*" >&2
  exit 1
}

readonly example='make publish REGISTRY=registry.example.com/team'
registry=${REGISTRY:-}
registry=${registry%/}
plain_http=${PLAIN_HTTP:-false}
host=${registry%%/*}
[[ -n $registry ]] || die "name the registry, as in: $example"
[[ $registry =~ ^[a-z0-9.-]+(:[0-9]+)?(/[a-z0-9._-]+)*$ ]] ||
  die "REGISTRY is '$registry'. Write a host and an optional path, in lower case and with no scheme or tag, as in: $example"
# Registry clients would take any other word for an account on their default public registry.
[[ $host == *[.:]* ]] || die "REGISTRY must begin with a host that has a dot or a port, and '$host' has neither. For example: $example"
[[ $plain_http == true || $plain_http == false ]] || die "PLAIN_HTTP is '$plain_http'. Set it to true or false."
(($# > 0)) || die "the image is for Linux, and PLATFORMS has no such platform. Add one, such as linux/amd64."

version=$(sh releases/version.sh)
repository=$registry/mooring
helm=$(bash hack/tools.sh helm)
crane_path=$(bash hack/tools.sh crane)
crane=("$crane_path" "--insecure=$plain_http")
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

# pack_layer FOLDER writes FOLDER.tar. Owners, modes, times and order are fixed,
# so that the same binaries always give the same digest.
pack_layer() (
  cd "$1"
  chmod -R u=rwX,go=rX .
  TZ=UTC find . -exec touch -t 200001010000 {} +
  find -- * | LC_ALL=C sort |
    tar --format=ustar --owner=0 --group=0 --numeric-owner --no-recursion -cf "$1.tar" -T -
)

# The layer that all platforms share is pushed first, so that a wrong address or a
# missing login shows before the long builds. Only the finished image gets a tag.
mkdir -p "$staging/base/etc/ssl/certs"
GOOS='' GOARCH='' go run ./releases/roots >"$staging/base/etc/ssl/certs/ca-certificates.crt"
cp LICENSE "$staging/base"
pack_layer "$staging/base"
"${crane[@]}" append --new_layer "$staging/base.tar" --new_tag "$repository" --output "$staging/base-image.tar"
base=$repository@$("${crane[@]}" digest --tarball "$staging/base-image.tar")
"${crane[@]}" push "$staging/base-image.tar" "$base" >/dev/null ||
  die "could not push to $repository. Check the address, and log in with: $crane_path auth login $host --username NAME --password-stdin"

manifests=()
for platform; do
  arch=${platform#linux/}
  echo "Building $platform"
  GOOS=linux GOARCH=$arch sh releases/build.sh "$staging/$arch/bin"
  pack_layer "$staging/$arch"
  # The controller is not an entrypoint, so that naming another binary is enough to run it.
  manifest=$("${crane[@]}" mutate "$base" --append "$staging/$arch.tar" --set-platform "$platform" \
    --user 65532:65532 --env PATH=/bin --cmd /bin/digitalocean-cloud-controller-manager \
    --label org.opencontainers.image.title=Mooring \
    --label 'org.opencontainers.image.description=A Kubernetes cloud-controller-manager for DigitalOcean' \
    --label org.opencontainers.image.licenses=Apache-2.0 \
    --label "org.opencontainers.image.version=$version")
  manifests+=(--manifest "$manifest")
done
index=$("${crane[@]}" index append --docker-empty-base --tag "$repository:$version" "${manifests[@]}")
image=$repository:$version@${index#*@}

# The chart's template "mooring.image" reads the annotation.
cp -R releases/chart "$staging/chart"
sed "s|repository: localhost/mooring\$|repository: $repository|" releases/chart/values.yaml >"$staging/chart/values.yaml"
printf 'annotations:\n  mooring.dev/image: %s\n' "$image" >>"$staging/chart/Chart.yaml"
"$helm" package "$staging/chart" --destination "$staging" >/dev/null
"$helm" push "$staging"/mooring-*.tgz "oci://$registry/charts" "--plain-http=$plain_http" ||
  die "the image is pushed, but the chart is not. If $host has no TLS, add PLAIN_HTTP=true."

echo
echo "Image: $image"
echo "Chart: oci://$registry/charts/mooring:${version#v}"
