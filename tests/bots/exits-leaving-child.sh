. "${0%/*}/common.sh"
# The child keeps stdout open, so no end of file shows that the bot has gone.
sleep 1000 &
note_pid $!
next_question
exit 1
