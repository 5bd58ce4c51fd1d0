. "${0%/*}/common.sh"
trap "" TERM INT HUP
next_question
hang
