. "${0%/*}/common.sh"
next_question
printf 'out of \033[31mcheese\n' >&2
exit 3
