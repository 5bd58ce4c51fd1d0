. "${0%/*}/common.sh"
id=0
while read -r line; do
    id=$((id + 1))
    guess
done
