. "${0%/*}/common.sh"
while next_question; do sleep 1; guess; done
