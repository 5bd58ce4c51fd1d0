. "${0%/*}/common.sh"
while next_question; do
    case $line in *new-game*)
        [ -z "$has_played" ] || { echo "stale state" >&2; exit 1; }
        has_played=yes
    esac
    guess
done
