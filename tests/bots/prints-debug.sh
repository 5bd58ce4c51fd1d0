. "${0%/*}/common.sh"
while next_question; do echo thinking; guess; done
