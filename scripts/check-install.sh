#!/usr/bin/env bash
# Installs the commit that is checked out in each way that docs/install.md gives, outside the checkout, and uses it.
set -euo pipefail
cd "$(dirname "$0")/.."

repository=$PWD
scratch=$(mktemp -d)
readonly repository scratch
trap 'rm -rf "$scratch"' EXIT
# The release's own settings, so that all the builds here share one compilation.
export CGO_ENABLED=0 GOFLAGS='-trimpath -buildvcs=true'

# expect TEXT COMMAND... runs a command that must print the text.
expect() {
	local printed
	printed=$("${@:2}")
	if [[ $printed != *"$1"* ]]; then
		printf '%s printed\n%s\nwithout "%s"\n' "${*:2}" "$printed" "$1" >&2
		return 1
	fi
}

# use PROGRAM VERSION does the main jobs in an empty folder.
use() (
	cd "$(mktemp -d "$scratch/user.XXXXXX")"
	expect "placespan version $2" "$1" --version
	expect Wrote "$1" examples -o examples
	expect optimal "$1" schedule examples/video-pipeline.yaml -o plan.html
	expect optimal "$1" place examples/web-shop.yaml -o plan.json
	expect '"valid":true' "$1" check examples/web-shop.yaml plan.json --json
)

echo 'From an archive'
target=$(go env GOOS)/$(go env GOARCH)
go run ./scripts/release -o "$scratch/dist" "$target"
cd "$scratch/dist"
if command -v sha256sum >/dev/null; then sha256sum -c SHA256SUMS; else shasum -a 256 -c SHA256SUMS; fi
tar -xzf placespan-*.tar.gz
unpacked=$(echo placespan-*/)
version=${unpacked#placespan-}
version=${version%"-${target/\//-}/"}
ls "$unpacked"{LICENSE,README.md,docs/install.md,examples/web-shop.yaml,completions/_placespan} >/dev/null
expect 'Apache License' cat "$unpacked/THIRD-PARTY-NOTICES.txt"
use "$PWD/$unpacked/placespan" "$version"

echo 'From a clone'
git -c advice.detachedHead=false clone --quiet "file://$repository" "$scratch/placespan"
(cd "$scratch/placespan" && GOBIN=$scratch/bin go install ./cmd/placespan)
use "$scratch/bin/placespan" "$version"

echo 'As a library'
mkdir "$scratch/app"
cd "$scratch/app"
awk '/^package main$/ { program = 1 } program && /^```/ { exit } program' ../placespan/docs/library.md >main.go
go mod init example.com/app 2>/dev/null
go mod edit -require github.com/placespan/placespan@v0.0.0 -replace github.com/placespan/placespan=../placespan
go mod tidy
expect 'makespan 7' go run .

echo "Installed $version in three ways, in $SECONDS s."
