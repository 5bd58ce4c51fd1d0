"""A fair submission: it takes a corner if it can, and else leaves few replies and no corner."""

from position import Position

CORNERS = (0, 7, 56, 63)


def choose(position: Position, seconds_left: float) -> int:
    def cost(move: int) -> int:
        replies = position.after(move).moves()
        return sum(10 if reply in CORNERS else 1 for reply in replies) - 20 * (move in CORNERS)

    return min(position.moves(), key=cost)
