. "${0%/*}/common.sh"
while next_question; do
    case $line in
        *'"error"'*) guess ;;
        *) guess 9999 ;;
    esac
done
