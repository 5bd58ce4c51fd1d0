# Shared by the misbehaving bots. Each plays Mastermind, and its file name says what it does wrong.

# Lets a test check afterwards that this process is gone.
note_pid() { echo "$1" >>"${BOT_PIDS:-/dev/null}"; }
note_pid $$

# Reads up to the next line that has an id, and sets $id. Fails at the end of the input.
next_question() {
    while read -r line; do
        echo "$line" >>"${BOT_HEARD:-/dev/null}"
        case $line in *'"id":'*)
            id=${line##*:}
            id=${id%\}}
            return 0
        esac
    done
    return 1
}

guess() { echo "{\"type\":\"guess\",\"code\":\"${1:-1111}\",\"id\":$id}"; }

hang() {
    sleep 1000 &
    note_pid $!
    wait
}
