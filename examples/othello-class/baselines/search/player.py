"""The strongest baseline: minimax to a depth of two, with a fixed worth for each square."""

from position import Position

QUARTER = [[40, -8, 4, 2], [-8, -16, -1, -1], [4, -1, 1, 1], [2, -1, 1, 1]]
WORTH = [QUARTER[min(row, 7 - row)][min(at, 7 - at)] for row in range(8) for at in range(8)]


def value(position: Position, depth: int) -> int:
    if depth == 0:
        signs = {position.own: 1, position.other: -1, ".": 0}
        return sum(worth * signs[disc] for worth, disc in zip(WORTH, position.board))
    following = [position.after(move) for move in position.moves()] or [position.after_pass()]
    return max(-value(after, depth - 1) for after in following)


def choose(position: Position, seconds_left: float) -> int:
    return min(position.moves(), key=lambda move: value(position.after(move), 1))
