"""An Othello position, for a search to walk through. A square is 8 * row + column."""

from typing import NamedTuple

from othello import turned


class Position(NamedTuple):
    """`board` has an `X`, an `O` or a `.` for each square, and `own` is the side to move."""

    board: list[str]
    own: str

    @property
    def other(self) -> str:
        return "O" if self.own == "X" else "X"

    def moves(self) -> list[int]:
        board, own = self
        return [at for at, disc in enumerate(board) if disc == "." and turned(board, own, at)]

    def after(self, move: int) -> "Position":
        """The other side is then to move, even if it must pass."""
        board = self.board.copy()
        for square in [move, *turned(board, self.own, move)]:
            board[square] = self.own
        return Position(board, self.other)

    def after_pass(self) -> "Position":
        """If there is no move here either, the game is over."""
        return Position(self.board, self.other)

    def lead(self) -> int:
        """How many more discs the side to move has."""
        return self.board.count(self.own) - self.board.count(self.other)
