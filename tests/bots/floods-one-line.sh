. "${0%/*}/common.sh"
tr '\0' x </dev/zero
