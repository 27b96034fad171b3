#!/usr/bin/env bash
# usage: unshare -n -u with-slurm.sh COMMAND...
# Runs the command beside a Slurm of one node, which lives on this namespace's loopback alone.
set -eu
home=$(mktemp -d)
trap 'kill $(jobs -p) || :; wait; rm -rf "$home"' EXIT
chmod 755 "$home"
ip link set lo up
# With no address but 127.0.0.1, getaddrinfo finds none for IPv4.
ip address add 127.0.0.2/8 dev lo
hostname localhost

head -c 128 /dev/urandom >"$home/munge.key"
chmod 600 "$home/munge.key"
munged --foreground --force --socket "$home/munge" --key-file "$home/munge.key" \
    --pid-file "$home/munge.pid" --seed-file "$home/munge.seed" >"$home/munge.log" 2>&1 &
until [ -S "$home/munge" ] || ((SECONDS > 20)); do sleep 0.1; done

export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
END
mkdir "$home/state" "$home/spool"
slurmctld -D >"$home/slurmctld.log" 2>&1 &
slurmd -D >"$home/slurmd.log" 2>&1 &
until sinfo -h -o %t 2>/dev/null | grep -qx idle; do
    if ((SECONDS > 60)); then
        tail "$home"/*.log >&2
        exit 9
    fi
    sleep 0.5
done
timeout 120 "$@"
