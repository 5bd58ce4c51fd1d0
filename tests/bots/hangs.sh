. "${0%/*}/common.sh"
next_question
hang
