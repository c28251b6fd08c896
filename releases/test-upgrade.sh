#!/usr/bin/env bash
# Builds each release, and runs tests of e2e/upgrade with it. RELEASES picks some, as in RELEASES=v0.2.0.
# usage: test-upgrade.sh TEST...
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

commit_of() {
  case $1 in
    v0.1.0) echo 0537c7358678be8b4d995f2bebfd71e4e774a397 ;;
    v0.2.0) echo c91689f3dd059d3024f023a2d141f3eb02c08933 ;;
    *)
      echo "$1 is not a release. Correct RELEASES, or add its commit to releases/test-upgrade.sh." >&2
      return 1
      ;;
  esac
}

checkouts=$(mktemp -d)
trap 'rm -rf "$checkouts"' EXIT

for release in ${RELEASES:-v0.1.0 v0.2.0}; do
  commit=$(commit_of "$release")
  if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
    echo "This checkout lacks $commit, which is $release. Use a full clone, or run: git fetch --unshallow" >&2
    exit 1
  fi
  checkout=$checkouts/$release
  mkdir "$checkout"
  git archive "$commit" | tar -xf - -C "$checkout"
  # The release's own script has the flags of every other build, so Go's cache is shared.
  COMMIT=$commit sh "$checkout/releases/build.sh" "$checkout/bin"

  for test; do
    record=false
    [[ $test != TestRecord* ]] || record=true
    echo "$release: $test"
    go test ./e2e/upgrade -count=1 -timeout=30m -run="^$test\$" -release="$release" -checkout="$checkout" -record=$record
  done
done
