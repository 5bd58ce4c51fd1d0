#!/bin/sh
# Plays a tournament, or grades a class, as a Slurm job array, and waits. Run it again to resume.
# This folder, and pegboard, must be at the same paths on every node.
set -eu
command=tournament
if [ "${1:-}" = grade ]; then
    command=grade
    shift
fi
usage="usage: slurm.sh [grade] FILE.toml SHARDS [FLAGS for the join, such as --csv marks.csv]"
file=${1:?$usage}
shards=${2:?$usage}
shift 2

# The seed and the journals give every secret away, so no other user may read them.
umask 077
mkdir -p shards
chmod 700 shards
[ -s shards/seed ] || od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >shards/seed
# A [[player]] is built in place, so a shard that rebuilt it could pull it from under another.
pegboard tournament "$file" --build-only >shards/builds.txt
export command file shards
sbatch --wait --array="1-$shards" --output=shards/%a.log >&2 <<'JOB'
#!/bin/sh
echo "on $SLURMD_NODENAME"
# Status 1 means that a student's folder is in doubt, which the join will tell.
pegboard $command "$file" --no-build --seed-file shards/seed \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --journal "shards/$SLURM_ARRAY_TASK_ID.jsonl" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}" || [ $? -eq 1 ]
JOB

for shard in $(seq "$shards"); do
    [ $command = tournament ] || set -- "$@" --journal
    set -- "$@" "shards/$shard.jsonl"
done
[ $command = tournament ] || exec pegboard grade "$file" --seed-file shards/seed "$@"
exec pegboard report "$@"
