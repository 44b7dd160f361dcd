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
# Whatever the options, every job runs in the current folder. The merge runs once, after the shards and
# on their cluster, and prints to merge.log beside the checkpoints.
# No `set -u`: before bash 4.4, it takes an empty array for an unset one.
set -eo pipefail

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

run=()
while [[ $# -gt 0 && $1 != -- ]]; do
    run+=("$1")
    shift
done
sbatch_options=("${@:2}")

# Checks a value of --array, such as 1-100%10 or 3,7-11:2. A task whose number is not a shard's would
# fail, and so cancel the merge.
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

# The program checks the run, and quotes the flags of its shards and of its merge for a shell.
parted=$("$program" spread "$shards" -- "${run[@]}")
mapfile -t lines <<<"$parted"
play=${lines[0]} output=${lines[1]}
# Unless Slurm confines a job, simstats sees every core of the node, and would use them all.
threads=${lines[2]:-"--threads \${SLURM_CPUS_PER_TASK:-\${SLURM_CPUS_ON_NODE:-1}}"}

folder=simstats-$(cksum <<<"$shards$play" | cut -d ' ' -f 1)
mkdir -p "$folder"
start=$(printf '#!/usr/bin/env bash\ncd %q || exit\nexec %q' "$PWD" "$program")

# sbatch keeps the last of a repeated option, so the user's options cannot override those after them.
# Slurm sends SIGTERM before it ends a job, and `exec` lets simstats hear it and save.
array=$(
    sbatch --parsable --job-name simstats --array "1-$shards" --requeue --open-mode append \
        --output "$folder/shard-%a.log" "${sbatch_options[@]}" --chdir "$PWD" <<JOB
$start $play $threads --shard "\$SLURM_ARRAY_TASK_ID/$shards" \\
    --checkpoint "$folder/shard-\$SLURM_ARRAY_TASK_ID.csv" >/dev/null
JOB
)
# sbatch also reads --array from this variable, and the merge must not be an array.
unset SBATCH_ARRAY_INX
# A job's id means something only on its own cluster, which sbatch names after it.
[[ $array != *\;* ]] || merge_options+=(--clusters "${array#*;}")
merge=$(
    sbatch --parsable --job-name simstats-merge --requeue --kill-on-invalid-dep yes \
        "${merge_options[@]}" --dependency "afterok:${array%%;*}" --output "$folder/merge.log" \
        --chdir "$PWD" <<JOB
$start merge $folder/shard-*.csv $output
JOB
)
echo "Submitted $shards shards as job ${array%%;*}. The report will be in $folder/merge.log." >&2
echo "${merge%%;*}"
