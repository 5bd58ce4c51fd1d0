. "${0%/*}/common.sh"
hang
