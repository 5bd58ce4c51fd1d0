"""A strong submission: alpha-beta on corners and mobility, which plays the last moves exactly."""

from position import Position

# Each corner, and what it costs to be beside it while it is empty.
CORNERS = {
    0: {1: 4, 8: 4, 9: 12},
    7: {6: 4, 15: 4, 14: 12},
    56: {57: 4, 48: 4, 49: 12},
    63: {62: 4, 55: 4, 54: 12},
}
BEYOND_ALL = 1_000_000


def estimate(position: Position, mobility: int) -> int:
    board, signs = position.board, {position.own: 1, position.other: -1, ".": 0}
    total = 2 * (mobility - len(position.after_pass().moves()))
    for corner, beside in CORNERS.items():
        total += 40 * signs[board[corner]]
        if board[corner] == ".":
            total -= sum(cost * signs[board[square]] for square, cost in beside.items())
    return total


def search(position: Position, depth: int, low: int, high: int) -> tuple[int, int]:
    """The position's value, and the move that gets it."""
    moves, best = position.moves(), -1
    if not moves:
        if not position.after_pass().moves():
            return 1000 * position.lead(), best
        return -search(position.after_pass(), depth, -high, -low)[0], best
    if depth == 0:
        return estimate(position, len(moves)), best
    for move in moves:
        value = -search(position.after(move), depth - 1, -high, -low)[0]
        if value > low:
            low, best = value, move
        if low >= high:
            break
    return low, best


def choose(position: Position, seconds_left: float) -> int:
    empty = position.board.count(".")
    depth = 1 if seconds_left < 1 else empty if empty <= 7 else 2
    return search(position, depth, -BEYOND_ALL, BEYOND_ALL)[1]
