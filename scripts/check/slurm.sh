#!/usr/bin/env bash
# Tests scripts/slurm_submit.sh on a real Slurm of two nodes. Shards must use the CPUs that they
# were given, and the merge must run once, after them, whatever --array and --dependency say. Then
# a node is killed in the middle of a shard, and the report must still equal that of a single run.
#
# Run it as root, with Debian's slurmctld, slurmd, slurm-client, munge and iproute2. It takes about
# two minutes. Slurm listens on every address, so it gets a network of its own; and it gets its own
# process ids, so that nothing outlives this script.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    cd "$(dirname "$0")/../.."
    cargo build --release --locked --quiet
    exec unshare --net --pid --fork --kill-child --mount-proc \
        "$PWD/scripts/check/slurm.sh" --inside "$(realpath "${CARGO_TARGET_DIR:-target}/release/simstats")"
fi
simstats=$2
submit=$PWD/scripts/slurm_submit.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "$1" >&2
    exit 1
}
wait_for() {
    local what=$1
    shift
    for _ in $(seq 1500); do
        if "$@" >/dev/null 2>&1; then return; fi
        sleep 0.2
    done
    tail -n 20 ./*.log simstats-*/*.log >&2 || true
    fail "gave up waiting for $what"
}
nodes_are_idle() { [[ $(sinfo --noheader --states idle --format %D) == 2 ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

ip link set lo up
# Names resolve only when there is an address other than 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

mungekey --create --keyfile munge.key
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>munge.log &
wait_for munge test -S munge.socket

export SLURM_CONF=$work/slurm.conf
mkdir state spool-one spool-two
cat >slurm.conf <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$work/munge.socket,cred_expire=10
StateSaveLocation=$work/state
SlurmctldPidFile=$work/slurmctld.pid
SlurmdSpoolDir=$work/spool-%n
SlurmdPidFile=$work/slurmd-%n.pid
SlurmdTimeout=10
# The nodes may claim CPUs that this computer lacks.
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
JobCompType=jobcomp/filetxt
JobCompLoc=$work/ended.txt
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
NodeName=one NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17001 CPUs=3
NodeName=two NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17002 CPUs=3
PartitionName=all Nodes=one,two Default=YES
CONF
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D -N one >one.log 2>&1 &
# Killing this process takes the whole node down at once, with its jobs, as a power cut would.
unshare --pid --fork --kill-child --mount-proc slurmd -D -N two >two.log 2>&1 &
node_two=$!
disown
wait_for "both nodes" nodes_are_idle

# The shards wait for a job that is held, so a merge that does not wait for them has time to show.
first=$(sbatch --parsable --hold --output /dev/null --wrap true)
run=(truco --games 4M --seed 7)
merge=$("$submit" 4 "$simstats" "${run[@]}" --engine scalar -o options.csv -- \
    --cpus-per-task 3 --array 1-4%1 --dependency "afterok:$first")
[[ $(squeue --noheader --states pending --array | wc -l) == 6 ]] ||
    fail "the queue should hold the first job, four shards and one merge: $(squeue --array)"
scontrol release "$first"
wait_for "the jobs with options to end" queue_is_empty
[[ $(grep -c Name=simstats-merge ended.txt) == 1 && $(tail -n 1 ended.txt) == "JobId=$merge "* ]] ||
    fail "the merge did not run once, at the end: $(cat ended.txt)"
[[ $(cat simstats-*/shard-*.log | grep -c ", 3 threads)") == 4 ]] ||
    fail "the shards did not use their three CPUs: $(cat simstats-*/shard-*.log)"
"$simstats" "${run[@]}" --quiet --format csv | cmp - options.csv
echo "Each shard used its three CPUs, and the merge ran once, after them."
rm -r simstats-*

# A shard takes a whole node, so that one shard is lost with it.
run=(domino --games 30M --seed 7 --threads 1)
"$submit" 4 "$simstats" "${run[@]}" --engine scalar -o "merged report.csv" -- --exclusive >/dev/null

shard_on_two_has_saved() {
    shard=$(squeue --noheader --nodelist two --states running --format %K)
    [[ -n $shard ]] && test -f simstats-*/"shard-$shard.csv"
}
wait_for "a checkpoint from node two" shard_on_two_has_saved
sleep 1
kill -KILL "$node_two"
echo "Killed node two during shard $shard."

wait_for "the jobs to end" queue_is_empty
grep "Going on from" simstats-*/"shard-$shard.log"
"$simstats" "${run[@]}" --quiet --format csv | cmp - "merged report.csv"
echo "The merged report equals the single run's."
