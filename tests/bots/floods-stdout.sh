. "${0%/*}/common.sh"
exec yes debug
