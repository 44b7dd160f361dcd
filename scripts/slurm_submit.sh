#!/usr/bin/env bash
# Spreads one simstats run over a Slurm cluster, and prints the id of the job that merges it.
#
#   scripts/slurm_submit.sh SHARDS simstats COMMAND... [-- SBATCH_OPTION...]
#   scripts/slurm_submit.sh 100 simstats domino -n 500B --seed 7 -o domino.csv -- --cpus-per-task 8
#
# Run it in a folder that all nodes share. Checkpoints and job output go to a folder that is named
# after the run, so submitting the same command again goes on from them.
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
play=() output=() sbatch_options=() has_seed=false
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
        esac
        play+=("$word")
        ;;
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

# Slurm sends SIGTERM before it ends a job, and `exec` lets simstats hear it and save.
array=$(
    sbatch --parsable --job-name simstats --array "1-$shards" --requeue --open-mode append \
        --output "$folder/shard-%a.log" "${sbatch_options[@]}" <<JOB
#!/usr/bin/env bash
exec $(quoted "$program" "${play[@]}") --shard "\$SLURM_ARRAY_TASK_ID/$shards" \\
    --checkpoint "$folder/shard-\$SLURM_ARRAY_TASK_ID.csv" >/dev/null
JOB
)
merge=$(
    sbatch --parsable --job-name simstats-merge --dependency "afterok:${array%%;*}" --requeue \
        --kill-on-invalid-dep yes --output "$folder/merge.log" "${sbatch_options[@]}" <<JOB
#!/usr/bin/env bash
exec $(quoted "$program") merge $folder/shard-*.csv $(quoted "${output[@]}")
JOB
)
echo "Submitted $shards shards as job ${array%%;*}. The report will be in $folder/merge.log." >&2
echo "${merge%%;*}"
