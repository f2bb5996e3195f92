"""The rules of tower, in the order of the rule book."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from dicegames._core.shared import ROLL, Roll
from dicegames.tower._quick import Climbed, Fell, Finished, Moved, Stayed
from dicegames.tower._working_copy import WorkingCopy

if TYPE_CHECKING:  # The options ask these rules whether a board can be finished.
    from dicegames.tower._rules import Rules


class Referee(WorkingCopy):
    """The rules of tower. A house rule is a subclass that overrides a method or two.

    Attributes:
        cells: Where each seat's token stands, as a list.
        finished: The seats that have reached the top, in order, as a list.
    """

    __slots__ = ()

    def actions(self) -> Sequence[object]:
        """Allow a roll: tower has no choices."""
        return [ROLL]

    def every_action(self) -> Sequence[object]:
        """Return the roll."""
        return [ROLL]

    def act(self, action: object) -> None:
        """Throw the dice, and move."""
        if isinstance(action, Roll):
            self.move(self.throw(self.rules.dice, self.rules.sides))
        else:
            super().act(action)

    def move(self, faces: tuple[int, ...]) -> None:
        """Play a whole throw: walk, take any jump, and finish, roll again or pass the turn."""
        if self.walk(sum(faces)):
            self.land()
        if self.cells[self.seat] == self.rules.board.size and self.seat not in self.finished:
            self.finish()
        if not self.over and (self.seat in self.finished or not self.rolls_again(faces)):
            self.pass_turn()

    def walk(self, steps: int) -> bool:
        """Walk the mover's token, and tell whether it moved. Backwards, it stops at the start."""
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
        for start, end in jumps_from(self.rules, self.cells[self.seat]):
            self.cells[self.seat] = end
            if end > start:
                self.tell(Climbed(self.seat, start, end))
            else:
                self.tell(Fell(self.seat, start, end))

    def finish(self) -> None:
        """Give the mover the next place. The first wins, and the others may play on."""
        self.finished.append(self.seat)
        self.tell(Finished(self.seat, len(self.finished)))
        if self.winner is None:
            self.win(self.seat)
        if not self.rules.play_on or len(self.finished) == self.rules.players:
            self.end()

    def rolls_again(self, faces: tuple[int, ...]) -> bool:
        """Tell whether a throw earns another in the same turn."""
        return earns_another(self.rules, faces)

    def pass_turn(self) -> None:
        """Move ``to_move`` on, round the table, to the next seat that has not finished."""
        for _ in range(self.rules.players):
            self.to_move = (self.to_move + 1) % self.rules.players
            if self.to_move not in self.finished:
                return


# These rules need no state. They stand apart so that the odds can use them too.


def stop_for(rules: "Rules", reach: int) -> int | None:
    """Return where a token stops when its count reaches a cell, or ``None`` if it stays put."""
    top = rules.board.size
    if reach <= top:
        return reach
    match rules.overshoot:
        case "finish":
            return top
        case "bounce":
            return max(top - (reach - top), 1)
        case "stay":
            return None


def path_from(rules: "Rules", cell: int, steps: int) -> tuple[int, ...]:
    """Return each cell that a token steps on."""
    if steps < 0:
        return tuple(range(cell - 1, max(cell + steps, rules.start) - 1, -1))
    stop = stop_for(rules, cell + steps)
    if stop is None:
        return ()
    highest = min(cell + steps, rules.board.size)
    up, back = range(cell + 1, highest + 1), range(highest - 1, stop - 1, -1)
    return (*up, *back)


def jumps_from(rules: "Rules", cell: int) -> Iterator[tuple[int, int]]:
    """Yield the jumps that a token takes from a cell: one at most, or under ``chain`` all."""
    ends = rules.board._ends
    while cell in ends:
        yield cell, ends[cell]
        if not rules.chain:
            return
        cell = ends[cell]


def earns_another(rules: "Rules", faces: tuple[int, ...]) -> bool:
    """Tell whether a throw is a double, or the highest face of one die, under ``extra_roll``."""
    if len(faces) == 1:
        return rules.extra_roll and faces[0] == rules.sides
    return rules.extra_roll and len(set(faces)) == 1
