. "${0%/*}/common.sh"
while next_question; do
    yes noise | head -c 200000 >&2
    guess
done
