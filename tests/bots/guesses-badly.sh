. "${0%/*}/common.sh"
while next_question; do guess 9999; done
