#!/bin/sh
# Plays Mastermind and Bulls and Cows: always the first code that could be right.
#
# Try it:  pegboard match mastermind --player 'sh examples/players/bot.sh'

# The referee's lines are compact and simple, so trimming can stand in for a JSON library.
field() {
    value=${line#*\""$1"\":}
    value=${value#\"}
    printf '%s\n' "${value%%[\",\}]*}"
}

all_codes() {
    awk -v pegs="$(field pegs)" -v alphabet="$(field alphabet)" -v repeats="$(field repeats)" '
        function extend(code,    i, symbol) {
            if (length(code) == pegs) { print code; return }
            for (i = 1; i <= length(alphabet); i++) {
                symbol = substr(alphabet, i, 1)
                if (repeats == "true" || !index(code, symbol)) extend(code symbol)
            }
        }
        BEGIN { extend("") }'
}

# Keeps the codes that, as the secret, would have given this score.
fitting() {
    awk -v guess="$(field code)" -v black="$(field black)" -v white="$(field white)" '{
        in_place = shared = 0
        spare = $0
        for (i = 1; i <= length(guess); i++) {
            symbol = substr(guess, i, 1)
            in_place += symbol == substr($0, i, 1)
            if (at = index(spare, symbol)) {
                shared++
                spare = substr(spare, 1, at - 1) substr(spare, at + 1)
            }
        }
        if (in_place == black && shared == black + white) print
    }'
}

while read -r line; do
    case $(field type) in
        new-game) possible=$(all_codes) ;;
        score) possible=$(echo "$possible" | fitting) ;;
    esac
    case $line in
        *'"id":'*) echo "{\"type\":\"guess\",\"code\":\"${possible%%[!0-9A-Za-z]*}\",\"id\":$(field id)}" ;;
    esac
done
