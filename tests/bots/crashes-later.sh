. "${0%/*}/common.sh"
next_question && guess && next_question
kill -SEGV $$
