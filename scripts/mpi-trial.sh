#!/bin/sh
# Records a program under a real mpirun, places its ranks, and runs it again with
# the rankfile to see that they are bound as planned. Everything stays on localhost.
# It needs two cores, and Debian's openmpi-bin, libopenmpi-dev and hwloc (Open MPI 4).
#
#   scripts/mpi-trial.sh PLACESPAN
set -eu

placespan=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
cd "$dir"
mpicc -O -o program "$here/mpi-trial.c"

launch() {
	[ "$(id -u)" != 0 ] || set -- --allow-run-as-root "$@"
	mpirun --mca oob_tcp_if_include lo --mca pml ob1,monitoring --mca btl self,vader "$@" ./program
}

# record RANKS writes profiles to a folder of that name.
record() {
	mkdir "$1"
	launch -np "$1" --oversubscribe --mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 \
		--mca pml_monitoring_filename "$1/program" >/dev/null
}

# plan RANKS FLAG... writes the file rankfile, and its ranks and cores to the file planned.
plan() {
	"$placespan" place "$@" --format openmpi --hosts localhost --emit rankfile >rankfile
	cat rankfile
	sed 's/^rank \([0-9]*\)=localhost slot=/\1 /' rankfile >planned
}

# run_bound RANKS compares the plan with the affinity that the kernel gives each rank.
run_bound() {
	while read -r rank cores; do
		hwloc-calc --physical-output --intersect pu "core:$cores" </dev/null | tr , '\n' | sed "s/^/$rank /"
	done <planned | sort >expected
	launch -np "$1" --rankfile rankfile >printed
	sort printed | diff expected -
	echo "ok: the kernel binds each rank as planned"
}

record 1
record 2
record 8

echo "== This machine, as lstopo describes it"
lstopo-no-graphics here.xml
plan 2 --hwloc here.xml
run_bound 2

echo "== Two cores for one rank"
plan 1 --slots 2 --cores-per-rank 2
run_bound 1

echo "== An order that mpirun would not choose by itself"
lstopo-no-graphics --input "numa:1 package:2 core:1 pu:1" pair.xml
printf 'name,processor\n0,localhost:1\n1,localhost:0\n' >reversed.csv
plan 2 --hwloc pair.xml --start reversed.csv
grep -qx '0 1' planned
run_bound 2

# On a described machine mpirun works out every binding, but the kernel is not asked.
echo "== Eight ranks on a described machine, whose hardware threads interleave"
lstopo-no-graphics --input "numa:1 package:2 core:4 pu:2(indexes=2*8:1*2)" large.xml
plan 8 --hwloc large.xml
export HWLOC_XMLFILE=large.xml
launch -np 8 --host localhost:8 --rankfile rankfile --display-map >map
sed -n 's/.*Process rank: \([0-9]*\) Bound: socket [0-9]*\[core \([0-9]*\)\[.*/\1 \2/p' map | sort -n | diff planned -
echo "ok: mpirun maps each rank to its planned core"
