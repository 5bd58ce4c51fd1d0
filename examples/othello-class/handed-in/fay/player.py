"""A weak submission: it turns as many discs as it can."""

from position import Position


def choose(position: Position, seconds_left: float) -> int:
    return min(position.moves(), key=lambda move: position.after(move).lead())
