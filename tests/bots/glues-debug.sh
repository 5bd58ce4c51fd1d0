. "${0%/*}/common.sh"
while next_question; do printf "thinking..."; guess; done
