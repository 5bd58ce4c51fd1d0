. "${0%/*}/common.sh"
# It exits at the first `result`.
while read -r line; do
    case $line in
        *'"result"'*) exit ;;
        *'"id":'*) id=${line##*:} && id=${id%\}} && guess ;;
    esac
done
