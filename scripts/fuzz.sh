#!/usr/bin/env bash
# Runs every fuzz target in turn, each for a time such as 5m or a count such as 1000x.
# Go saves an input that fails under the package's testdata/fuzz, where it is a test from then on.
# With --unguided it mutates the seeds blindly, which saves compiling everything again for coverage.
set -euo pipefail
cd "$(dirname "$0")/.."

guidance=-fuzz=.
if [[ ${1:-} == --unguided ]]; then
	guidance=-fuzz=
	shift
fi
budget=${1:?usage: scripts/fuzz.sh [--unguided] TIME}
corpus=$(go env GOCACHE)/fuzz/placespan
scratch=$(mktemp -d)
readonly guidance budget corpus scratch
trap 'rm -rf "$scratch"' EXIT

fuzz_package() (
	cd "$1"
	go test -c "$guidance" -o "$scratch/tests"
	for target in $("$scratch/tests" -test.list '^Fuzz'); do
		# By default Go spends up to a minute on shrinking each input that it finds interesting.
		log=$("$scratch/tests" -test.run '^$' -test.fuzz "^$target\$" -test.fuzztime "$budget" \
			-test.fuzzminimizetime 20x -test.fuzzcachedir "$corpus/$1" 2>&1) || {
			echo "$log"
			exit 1
		}
		echo "$1 $target: $(sed -n 's/^fuzz: //p' <<<"$log" | tail -1)"
	done
)

for folder in $(grep -rlE --include='*_test.go' '^func Fuzz' . | xargs -n 1 dirname | sort -u); do
	fuzz_package "$folder"
done
