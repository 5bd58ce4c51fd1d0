#!/bin/sh
# Plays a tournament, or grades a class, in shards with GNU parallel. Run it again to resume.
# To use other machines that share this folder, add --sshlogin HOSTS --workdir . to `parallel`.
set -eu
command=tournament
if [ "${1:-}" = grade ]; then
    command=grade
    shift
fi
usage="usage: parallel.sh [grade] FILE.toml SHARDS [FLAGS for the join, such as --csv marks.csv]"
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
# Status 1 means that a student's folder is in doubt, which the join will tell.
seq "$shards" | parallel --quote sh -c '"$@" || [ $? -eq 1 ]' shard \
    pegboard $command "$file" --no-build --seed-file shards/seed \
    --shard "{}/$shards" --journal "shards/{}.jsonl" >/dev/null

for shard in $(seq "$shards"); do
    [ $command = tournament ] || set -- "$@" --journal
    set -- "$@" "shards/$shard.jsonl"
done
[ $command = tournament ] || exec pegboard grade "$file" --seed-file shards/seed "$@"
exec pegboard report "$@"
