#!/usr/bin/env bash
# Spreads one simstats run over a Slurm cluster, and prints the id of the job that merges it.
#
#   scripts/slurm_submit.sh SHARDS simstats COMMAND... [-- SBATCH_OPTION...]
#   scripts/slurm_submit.sh 100 simstats domino -n 500B --seed 7 -o domino.csv -- --cpus-per-task 8
#
# Run it in a folder that all nodes share. Checkpoints and job output go to a folder that is named
# after the run, so submitting the same command again goes on from them.
#
# Options for sbatch:
#   --cpus-per-task 8      Each shard plays on 8 threads. Without it, a shard has a thread for each CPU
#                          that Slurm gave it. --threads in the command overrides both.
#   --array 1-100%10       At most 10 shards run at once. Numbers that are no shards are refused.
#   --dependency, --hold   The shards wait.
#   Any other              Goes to the shards and to the merge.
#
# Whatever the options, the merge runs once, after the shards, and prints to merge.log in that folder.
set -euo pipefail

refuse() {
    echo "error: $1" >&2
    exit 2
}

[[ $# -ge 3 && $1 =~ ^[1-9][0-9]{0,6}$ ]] ||
    refuse "give the number of shards and a command, as in: $0 100 simstats domino --games 500B -o domino.csv"
shards=$1
program=$(command -v "$2") || refuse "there is no program $2"
program=$(realpath "$program")
shift 2

# The shards get the flags of the run, and the merge those of the output.
play=() output=() sbatch_options=() has_seed=false has_threads=false
while [[ $# -gt 0 ]]; do
    word=$1
    shift
    case $word in
    --)
        sbatch_options=("$@")
        break
        ;;
    -o | --output | --format)
        [[ $# -gt 0 ]] || refuse "$word needs a value"
        output+=("$word" "$1")
        shift
        ;;
    -o?* | --output=* | --format=* | --decimal-comma) output+=("$word") ;;
    *)
        case ${word%%=*} in
        --shard | --checkpoint) refuse "leave ${word%%=*} out; this script sets it for each shard" ;;
        --log | --replay | --exact) refuse "${word%%=*} cannot be spread over shards" ;;
        --seed) has_seed=true ;;
        --threads | -j* | -qj*) has_threads=true ;;
        esac
        play+=("$word")
        ;;
    esac
done

# Takes a value such as 1-100%10 or 3,7-11:2. A task that is no shard would cancel the merge.
check_array() {
    local range task
    local -a ranges
    IFS=, read -ra ranges <<<"${1%%\%*}"
    for range in "${ranges[@]}"; do
        range=${range%%:*}
        for task in "${range%%-*}" "${range##*-}"; do
            if [[ ! $task =~ ^0*[1-9][0-9]{0,6}$ ]] || ((10#$task > shards)); then
                refuse "--array $1 goes outside the shards, which are 1-$shards"
            fi
        done
    done
}

# The merge needs the account, the partition and so on, but not what says which shards start and
# when. sbatch also takes -aVALUE, --arr=VALUE and short options that are run together.
merge_options=()
set -- "${sbatch_options[@]}"
while [[ $# -gt 0 ]]; do
    word=$1
    shift
    case $word in
    -[HOQsvW]?*) set -- "${word:0:2}" "-${word:2}" "$@" ;;
    -[ad]?*) set -- "${word:0:2}" "${word:2}" "$@" ;;
    --ar*=* | --dep*=*) set -- "${word%%=*}" "${word#*=}" "$@" ;;
    -a | --ar* | -d | --dep*)
        [[ $# -gt 0 ]] || refuse "$word needs a value"
        [[ $word == -d || $word == --dep* ]] || check_array "$1"
        shift
        ;;
    -H | --ho | --hol | --hold) ;;
    *) merge_options+=("$word") ;;
    esac
done

if ! $has_seed; then
    play+=(--seed $((RANDOM * 30000 + RANDOM % 30000)))
    echo "To resume this run, submit it again with ${play[*]: -2}." >&2
fi

# A mistake should show now, not hours later. A good command is still playing when it is stopped.
status=0
complaint=$(timeout 0.5 "$program" "${play[@]}" --shard "1/$shards" 2>&1 >/dev/null) || status=$?
[[ $status -eq 0 || $status -eq 124 ]] || refuse "${complaint#error: }"
# The outputs are tried on a run that is killed long before it could write them.
complaint=$(timeout --foreground --signal KILL 0.5 "$program" truco -n 1e15 -j 1 "${output[@]}" 2>&1) ||
    [[ $? -eq 137 ]] || refuse "${complaint#error: }"

folder=simstats-$(printf '%s\n' "$shards" "${play[@]}" | cksum | cut -d ' ' -f 1)
mkdir -p "$folder"
quoted() { [[ $# -eq 0 ]] || printf '%q ' "$@"; }

# Unless Slurm confines a job, simstats sees every core of the node, and would use them all.
threads=
$has_threads || threads="--threads \${SLURM_CPUS_PER_TASK:-\${SLURM_CPUS_ON_NODE:-1}}"

# Slurm sends SIGTERM before it ends a job, and `exec` lets simstats hear it and save.
array=$(
    sbatch --parsable --job-name simstats --array "1-$shards" --requeue --open-mode append \
        --output "$folder/shard-%a.log" "${sbatch_options[@]}" <<JOB
#!/usr/bin/env bash
exec $(quoted "$program" "${play[@]}") $threads --shard "\$SLURM_ARRAY_TASK_ID/$shards" \\
    --checkpoint "$folder/shard-\$SLURM_ARRAY_TASK_ID.csv" >/dev/null
JOB
)
# This is --array in yet another spelling.
unset SBATCH_ARRAY_INX
# The last of two options wins, so nothing can move the report that is promised below.
merge=$(
    sbatch --parsable --job-name simstats-merge --requeue --kill-on-invalid-dep yes \
        "${merge_options[@]}" --dependency "afterok:${array%%;*}" --output "$folder/merge.log" <<JOB
#!/usr/bin/env bash
exec $(quoted "$program") merge $folder/shard-*.csv $(quoted "${output[@]}")
JOB
)
echo "Submitted $shards shards as job ${array%%;*}. The report will be in $folder/merge.log." >&2
echo "${merge%%;*}"
