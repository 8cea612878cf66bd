#!/bin/sh
# Starts and stops a one-node Slurm on 127.0.0.1, to try `placespan compare --slurm`.
# It needs root, and Debian's slurmctld, slurmd, slurm-client and munge.
#
#   scripts/slurm-local.sh start FOLDER && export SLURM_CONF=FOLDER/slurm.conf
#   scripts/slurm-local.sh stop FOLDER
set -eu

usage() {
	echo "usage: $0 start|stop FOLDER" >&2
	exit 2
}

# running DAEMON succeeds if the recorded process id still belongs to that daemon.
running() {
	[ -f "$dir/$1.pid" ] && [ "$(cat "/proc/$(cat "$dir/$1.pid")/comm" 2>/dev/null)" = "$1" ] &&
		! grep -qs '^State:.*zombie' "/proc/$(cat "$dir/$1.pid")/status"
}

stopped() { ! running "$1"; }

launch() {
	setsid "$@" </dev/null >"$dir/$1.log" 2>&1 &
	echo $! >"$dir/$1.pid"
}

# await COMMAND... tries it for 20 seconds.
await() {
	for _ in $(seq 100); do
		"$@" && return
		sleep 0.2
	done
	return 1
}

idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }

configure() {
	host=$(hostname -s)
	port=${SLURM_LOCAL_PORT:-16817}
	cat >"$SLURM_CONF" <<-EOF
		ClusterName=local
		SlurmctldHost=$host(127.0.0.1)
		SlurmctldPort=$port
		SlurmdPort=$((port + 1))
		CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
		SlurmUser=root
		AuthInfo=socket=$dir/munge.socket
		StateSaveLocation=$dir/state
		SlurmdSpoolDir=$dir/spool
		SlurmctldPidFile=$dir/state/pid
		SlurmdPidFile=$dir/spool/pid
		ProctrackType=proctrack/linuxproc
		TaskPlugin=task/none
		MpiDefault=none
		SelectType=select/cons_tres
		SelectTypeParameters=CR_CPU
		SchedulerParameters=batch_sched_delay=0
		SlurmdParameters=config_overrides
		ReturnToService=2
		NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc)
		PartitionName=local Nodes=ALL Default=YES State=UP
	EOF
}

start() {
	if running munged || running slurmctld || running slurmd; then
		echo "$dir is already running; stop it first" >&2
		exit 1
	fi
	# The daemons listen on the address of the host's name.
	if ! getent ahostsv4 "$(hostname)" | head -n 1 | grep -q '^127\.0\.0\.1 '; then
		echo "$(hostname) is not 127.0.0.1 here; say so in /etc/hosts, or use a container" >&2
		exit 1
	fi
	mkdir -p "$dir/state" "$dir/spool"
	configure
	[ -f "$dir/munge.key" ] || mungekey --create --keyfile="$dir/munge.key"
	launch munged --foreground --key-file="$dir/munge.key" --socket="$dir/munge.socket" \
		--pid-file="$dir/state/munge.pid" --seed-file="$dir/munge.seed"
	if await test -S "$dir/munge.socket" && launch slurmctld -D -c && launch slurmd -D && await idle; then
		echo "Slurm is up. Set SLURM_CONF to $SLURM_CONF"
	else
		stop
		echo "Slurm did not start; see the logs in $dir" >&2
		exit 1
	fi
}

stop() {
	if running slurmctld; then scancel --partition=local || true; fi
	for daemon in slurmd slurmctld munged; do
		if running $daemon; then
			kill "$(cat "$dir/$daemon.pid")"
			await stopped $daemon || kill -KILL "$(cat "$dir/$daemon.pid")"
		fi
		rm -f "$dir/$daemon.pid"
	done
}

[ $# -eq 2 ] || usage
dir=$(realpath -m -- "$2")
export SLURM_CONF="$dir/slurm.conf"
case $1 in
start) start ;;
stop) stop ;;
*) usage ;;
esac
