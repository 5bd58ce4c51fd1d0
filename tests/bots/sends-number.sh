. "${0%/*}/common.sh"
while next_question; do echo "{\"type\":\"guess\",\"code\":1111,\"id\":$id}"; done
