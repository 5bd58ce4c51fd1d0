. "${0%/*}/common.sh"
while next_question; do guess; done
