"""A broken submission: it forgets that the other side may have no reply."""

from position import Position


def choose(position: Position, seconds_left: float) -> int:
    def worst_lead(move: int) -> int:
        after = position.after(move)
        return min(after.after(reply).lead() for reply in after.moves())

    return max(position.moves(), key=worst_lead)
