. "${0%/*}/common.sh"
next_question
printf '{'
while sleep 0.02; do printf ' '; done
