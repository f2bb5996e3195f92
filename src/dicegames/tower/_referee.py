"""The rules of tower, in the order in which a move uses them.

The rules that need no state are in ``_movement.py``.
"""

from collections.abc import Sequence

from dicegames._core.shared import ROLL, Roll
from dicegames.tower._events import Climbed, Fell, Finished, Moved, Stayed
from dicegames.tower._movement import earns_another, jumps_from, path_from
from dicegames.tower._working_copy import WorkingCopy


class Referee(WorkingCopy):
    """The rules of tower. A house rule is a subclass that overrides some of the methods.

    Pass the subclass to `~dicegames.variant`, which makes a new referee for each move.

    Attributes:
        rules: The rules in force. They can only be read.
        seat: The seat that makes this move, which is called the mover. It can only be read.
        to_move: The seat that makes the next move.
        winner: The seat that has won, or ``None``.
        over: Whether the game has ended.
        cells: The cell of each seat's token, as a list.
        finished: The seats that have reached the top, in order, as a list.
        resigned: The seats that have resigned, in order. It can only be read.
    """

    __slots__ = ()

    def actions(self) -> Sequence[object]:
        """Allow a roll: tower has no choices."""
        return [ROLL]

    def every_action(self) -> Sequence[object]:
        """Return every action that can ever be legal, which is only the roll."""
        return [ROLL]

    def act(self, action: object) -> None:
        """Carry out a legal action: throw the dice, and move."""
        if isinstance(action, Roll):
            self.move(self.throw(self.rules.dice, self.rules.sides))
        else:
            super().act(action)

    def move(self, faces: tuple[int, ...]) -> None:
        """Play a throw: walk, take any ladder or pit, and finish, roll again or pass the turn."""
        if self.walk(sum(faces)):
            self.then(self.land)
        self.then(self.settle_move, faces)

    def settle_move(self, faces: tuple[int, ...]) -> None:
        """After any ladder or pit, let a token on the top finish."""
        if self.cells[self.seat] == self.rules.board.size and self.seat not in self.finished:
            self.finish()
        self.then(self.settle_turn, faces)

    def settle_turn(self, faces: tuple[int, ...]) -> None:
        """Pass the turn, unless the mover is still racing and rolls again."""
        if not self.over and (self.seat in self.finished or not self.rolls_again(faces)):
            self.pass_turn()

    def walk(self, steps: int) -> bool:
        """Walk the mover's token by ``steps`` cells, and return whether it moved.

        With negative ``steps`` it walks backwards, but not past the start.
        """
        start = self.cells[self.seat]
        path = path_from(self.rules, start, steps)
        if path:
            self.cells[self.seat] = path[-1]
            self.tell(Moved(self.seat, start, path[-1], path))
        elif steps > 0:
            self.tell(Stayed(self.seat, start))
        return bool(path)

    def land(self) -> None:
        """Climb the ladder or fall down the pit on which the mover's token has stopped."""
        jumps = dict(self.jumps_in_force())
        for start, end in jumps_from(self.rules, jumps, self.cells[self.seat]):
            self.cells[self.seat] = end
            self.tell(jump(self.seat, start, end))

    def jumps_in_force(self) -> dict[int, int]:
        """Return the ladders and pits of this moment, from start to end. It cannot roll or emit."""
        return {**self.rules.board._ends}

    def finish(self) -> None:
        """Give the mover the next place. The first wins, and the others may play on."""
        self.finished.append(self.seat)
        self.tell(Finished(self.seat, len(self.finished)))
        if self.winner is None:
            self.win(self.seat)
        if not self.rules.play_on or not any(map(self._is_playing, range(self.rules.players))):
            self.end()

    def rolls_again(self, faces: tuple[int, ...]) -> bool:
        """Return whether a throw gives the mover another throw in the same turn."""
        return earns_another(self.rules, faces)

    def pass_turn(self) -> None:
        """Set ``to_move`` to the next seat that has neither finished nor resigned."""
        super().pass_turn()

    def _is_playing(self, seat: int) -> bool:
        return seat not in self.finished and seat not in self.resigned


def jump(seat: int, start: int, end: int) -> object:
    """Return the event of a jump: a ladder leads up, and a pit down."""
    return Climbed(seat, start, end) if end > start else Fell(seat, start, end)
