. "${0%/*}/common.sh"
# `tr` holds its output back when that goes to a pipe.
while next_question; do guess; done | tr x x
