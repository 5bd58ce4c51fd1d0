. "${0%/*}/common.sh"
while next_question; do
    case $line in
        *new-game*) guess ;;
        *) echo "{\"type\":\"give-up\",\"id\":$id}" ;;
    esac
done
