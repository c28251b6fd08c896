#!/usr/bin/env bash
# Builds the Dockerfile without a network, on a builder made from this machine's Go, and
# checks the image. It needs Linux, buildah and root, and keeps everything in a temporary folder.
set -euo pipefail
cd "$(dirname "$0")/.."

die() {
  echo "test-image: $*" >&2
  exit 1
}

readonly roots=/etc/ssl/certs/ca-certificates.crt image=localhost/mooring:test
command -v buildah >/dev/null || die "buildah is not on PATH: install it."
[[ -s $roots ]] || die "$roots is missing: install ca-certificates."
unshare --net true || die "cannot leave the network: run this as root."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export TMPDIR=$work BUILDAH_ISOLATION=chroot
buildah=(unshare --net buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run")

# The builder has only what the Dockerfile says that it needs.
container=$("${buildah[@]}" from scratch)
files=$("${buildah[@]}" mount "$container")
mkdir "$files/bin" "$files/tmp"
cp -RL "$(go env GOROOT)" "$files/go"
cp -L --parents "$roots" "$files"
for tool in sh sed mkdir dirname; do
  path=$(type -P "$tool")
  cp -L "$path" "$files/bin"
  ldd "$path" | grep -o '/[^ ]*' | xargs cp -L --parents -t "$files"
done
"${buildah[@]}" config --env PATH=/go/bin:/bin --env GOROOT=/go --env GOCACHE=/cache --env HOME=/tmp "$container"
"${buildah[@]}" commit --quiet --rm "$container" localhost/builder >/dev/null

# In a copy, because a vendor/ left here would change every later build.
mkdir "$work/src"
tar -c --exclude=./bin --exclude=./dist --exclude=./vendor . | tar -x -C "$work/src"
make -C "$work/src" vendor
make -C "$work/src" image ENGINE="${buildah[*]}" IMAGE="$image" \
  IMAGE_FLAGS="--pull-never --build-arg BUILDER=localhost/builder --volume '$(go env GOCACHE):/cache'"

container=$("${buildah[@]}" from --pull-never "$image")
files=$("${buildah[@]}" mount "$container")
commands=$(ls cloud-controller-manager/cmd)
programs=$(find "$files" \( -type f -perm /111 -o -type l \) -printf '%P\n' | sort)
[[ $programs == "$(sed 's|^|bin/|' <<<"$commands")" ]] || die "the image should have our binaries and no shell or other program, but has: $programs"
grep -q 'BEGIN CERTIFICATE' "$files$roots" || die "the image has no CA roots."
user=$("${buildah[@]}" inspect --type image --format '{{.OCIv1.Config.User}}' "$image")
[[ $user =~ ^[1-9][0-9]*(:|$) ]] || die "the image's user is '$user'; runAsNonRoot needs a number other than 0."
version=$(sh releases/version.sh)
for command in $commands; do
  "${buildah[@]}" run "$container" -- "/bin/$command" --version | grep -F " $version" || die "$command does not print $version."
done
echo "The image runs as $user, and has CA roots and no shell."
