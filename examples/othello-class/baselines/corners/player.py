"""The middle baseline: it takes corners, shuns the squares beside them, and looks no further."""

from position import Position

# By the distances to the nearest two edges.
WORTH = {(0, 0): 9, (0, 1): -2, (1, 1): -4, (0, 2): 2, (0, 3): 1}


def worth(square: int) -> int:
    near, far = sorted(min(line, 7 - line) for line in divmod(square, 8))
    return WORTH.get((near, far), 0)


def choose(position: Position, seconds_left: float) -> int:
    return max(position.moves(), key=lambda move: (worth(move), -position.after(move).lead()))
