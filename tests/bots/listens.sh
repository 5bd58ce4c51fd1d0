# Plays as the built-in strategy in its first argument, and appends all it reads to the second.
tee -a "$2" | pegboard bot "$1"
