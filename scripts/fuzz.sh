#!/usr/bin/env bash
# Runs every fuzz target in turn, each for a time such as 5m or a count such as 1000x.
# Go saves an input that fails under the package's testdata/fuzz, where it is a test from then on.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly budget=${1:?usage: scripts/fuzz.sh TIME}

grep -roE --include='*_test.go' '^func Fuzz\w+' . | sort | while IFS=: read -r file declaration; do
	target=${declaration#func }
	echo "$target"
	# By default Go spends up to a minute on shrinking each input that it finds interesting.
	log=$(go test "${file%/*}" -run '^$' -fuzz "^$target\$" -fuzztime "$budget" -fuzzminimizetime 20x </dev/null 2>&1) || {
		echo "$log"
		exit 1
	}
	sed -n '/^fuzz: /p' <<<"$log" | tail -1
done
