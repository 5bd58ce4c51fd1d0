. "${0%/*}/common.sh"
setsid sleep 1000 &
note_pid $!
while next_question; do guess; done
