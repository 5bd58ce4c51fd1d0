#!/bin/sh
# A weak submission: it speaks the protocol, but always guesses the same code.
while read -r line; do
    case $line in *'"id":'*)
        id=${line##*:}
        echo "{\"type\":\"guess\",\"code\":\"1234\",\"id\":${id%\}}}"
    esac
done
