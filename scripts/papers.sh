#!/usr/bin/env bash
# Repeats the experiments of the two papers, one table a call. See docs/papers.md.
set -euo pipefail

usage() {
	echo "usage: $0 assignment [TIME] | classic [GRAPH...] | random | transfer" >&2
	exit 2
}

placespan=${PLACESPAN:-placespan}
folder=placespan-runs/problems
mkdir -p "$folder"

platforms=(full:2 full:5 ring:8 hypercube:8 debruijn:8)
schedulers=classifier,classifier:variant=paper,classifier:learn=false,island,diffusion

# objective prints that of the JSON result on standard input.
objective() { sed -n 's/^  "objective": \(.*\),$/\1/p'; }

# schedule_table compares the schedulers on some graphs, against one short run of auto.
schedule_table() {
	local reference=$folder/auto.csv graph on
	echo file,on,best >"$reference"
	for graph; do
		for on in "${platforms[@]}"; do
			echo "$graph,$on,$("$placespan" schedule "$graph" --on "$on" --effort 0.1 --json | objective)" >>"$reference"
		done
	done
	"$placespan" compare "$@" "${platforms[@]/#/--on=}" -a "$schedulers" --evaluations 20000 --reference "$reference" --compact --to md
}

# mean_makespan averages the classifier over 30 seeds; SEED in an argument stands for the seed.
mean_makespan() {
	for seed in $(seq 30); do
		"$placespan" schedule "${@//SEED/$seed}" --on full:5 -a classifier --seed "$seed" --json | objective
	done | awk '{ sum += $1; squares += $1 * $1 } END { mean = sum / NR; printf "%.1f ±%.1f", mean, 2.045 * sqrt((squares / NR - mean * mean) / (NR - 1)) }'
}

case ${1:-} in
assignment)
	for number in $(seq -w 20); do
		"$placespan" generate assignment --number "${number#0}" -o "$folder/P$number.json"
	done
	"$placespan" compare "$folder"/P??.json -a qlearning,ga,qlearning:variant=paper,ga:variant=paper,auto \
		--time "${2:-0.2s}" --compact --penalized --to md
	;;
classic)
	"$placespan" generate gauss -o "$folder/gauss18.json"
	"$placespan" generate outtree -o "$folder/tree15.json"
	"$placespan" generate intree -o "$folder/intree15.json"
	schedule_table "$folder"/{gauss18,tree15,intree15}.json "${@:2}"
	;;
random)
	for tasks in 25 50 100; do
		for ratio in 0.1 1 5; do
			"$placespan" generate random --tasks "$tasks" --ratio "$ratio" -o "$folder/rnd$tasks-$ratio.json"
		done
	done
	schedule_table "$folder"/rnd{25,50,100}-{0.1,1,5}.json
	;;
transfer)
	echo "| ratio | evaluations | random first rules | rules from another graph |"
	echo "|---|---|---|---|"
	for ratio in 0.1 1 5; do
		"$placespan" generate random --tasks 50 --ratio "$ratio" --seed 2 -o "$folder/taught.json"
		"$placespan" generate random --tasks 100 --ratio "$ratio" --seed 3 -o "$folder/tested.json"
		mean_makespan "$folder/taught.json" --evaluations 20000 --save-rules "$folder/rules-SEED.json" >/dev/null
		for evaluations in 200 2000; do
			echo "| $ratio | $evaluations | $(mean_makespan "$folder/tested.json" --evaluations "$evaluations") |" \
				"$(mean_makespan "$folder/tested.json" --evaluations "$evaluations" --rules "$folder/rules-SEED.json") |"
		done
	done
	;;
*) usage ;;
esac
