. "${0%/*}/common.sh"
read -r first
case $first in *new-game*) id=1; guess ;; *) exit 0 ;; esac
while next_question; do guess; done
