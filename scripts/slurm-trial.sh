#!/bin/sh
# Tries `compare --slurm` on the cluster of slurm-local.sh: kills one array task,
# kills and restarts the command itself, and interrupts a second comparison.
#
#   scripts/slurm-trial.sh PLACESPAN
set -eu

placespan=$1
here=$(dirname "$0")
dir=$(mktemp -d)
chmod 755 "$dir" # munge insists that its socket can be reached
export SLURM_CONF="$dir/slurm.conf"
trap '"$here/slurm-local.sh" stop "$dir"; echo "The logs are in $dir"' EXIT
"$here/slurm-local.sh" start "$dir"
"$placespan" generate random --tasks 100 -o "$dir/graph.json"

# submit TIME LOG starts a comparison as $driver, and waits for a running $task.
submit() {
	"$placespan" compare "$dir/graph.json" --on ring:8 -a island,diffusion --runs 2 --time "$1" \
		--store "$dir/runs" --slurm --slurm-tasks 2 2>"$dir/$2" &
	driver=$!
	for _ in $(seq 100); do
		sleep 0.2
		task=$(squeue --noheader --states=RUNNING --format=%i | head -n 1)
		[ -z "$task" ] || return 0
	done
	cat "$dir/$2" >&2
	return 1
}

submit 2s first.log
scancel --signal=KILL --full "$task"
echo "Killed task $task"
kill -KILL "$driver"
submit 2s second.log
wait "$driver"
cat "$dir/first.log" "$dir/second.log"
grep -q 'following the array' "$dir/second.log"
grep -q 'tasks 1,' "$dir/second.log"

submit 1h third.log
kill "$driver"
wait "$driver" || cat "$dir/third.log"
[ -z "$(squeue --noheader --states=PENDING,RUNNING)" ]
echo "Passed"
