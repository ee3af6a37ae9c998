#!/bin/bash
# one_node_slurm.sh CLTUTOR FOLDER: as root, starts a private Slurm on this machine (Debian's
# slurm-wlm), grades a generated class on it with scripts/grade.sbatch, and checks the marks.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
CLTUTOR=$(realpath "$1")
mkdir -p "$2"
cd "$2"
export CLTUTOR SLURM_CONF=$PWD/slurm.conf

cat >slurm.conf <<CONF
ClusterName=one
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=16384
PartitionName=all Nodes=localhost Default=YES
CONF

daemons=()
trap 'kill "${daemons[@]}"; wait' EXIT
mungekey --create --keyfile munge.key
munged --foreground --force --key-file munge.key --socket "$PWD/munge.socket" \
  --pid-file munge.pid --seed-file munge.seed 2>munged.log &
daemons+=($!)
sleep 1
mkdir state spool
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N localhost >slurmd.log 2>&1 &
daemons+=($!)
timeout 60 sh -c 'until sinfo 2>&1 | grep -q idle; do sleep 1; done'

"$here/make_class.sh" . 10
job=("$here/../../scripts/grade.sbatch" class --out out --exercises "negaposi,mirror" --timeout 6)
array=$(sbatch --parsable --array=1-2 "${job[@]}")
sbatch --wait --dependency=afterany:"$array" --output=marks.log "${job[@]}"
tail -n +1 slurm-*.out marks.log
grep -q ', 0 with new work' marks.log
tail -n +2 out/grades.csv | cut -d , -f 1-3 | diff expected.csv -
echo "The shards' marks are the expected ones."
