. "${0%/*}/common.sh"
next_question
exec >&-
hang
