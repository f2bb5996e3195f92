"""House rules for tower."""

from collections.abc import Sequence

import attrs

from dicegames import Memory, Option, Roll, tower


@attrs.frozen
class Waited:
    seat: int


class SixToEnter(tower.Referee):
    """A token waits at the door until it has thrown a six."""

    entry = Option(6, low=1, high=6, help="The lowest face that lets a token in.")
    entered = Memory[tuple[int, ...]](())

    def move(self, faces: tuple[int, ...]) -> None:
        if self.seat in self.entered:
            super().move(faces)
        elif max(faces) >= min(self.entry, self.rules.sides):
            self.entered = tuple(sorted([*self.entered, self.seat]))
            super().move(faces)
        else:
            self.tell(Waited(self.seat))
            self.pass_turn()


@attrs.frozen
class Bumped:
    seat: int


class Bump(tower.Referee):
    """A token that lands on a rival sends it back to the start."""

    def land(self) -> None:
        super().land()
        here = self.cells[self.seat]
        if here in (self.rules.start, self.rules.board.size):
            return
        for seat, cell in enumerate(self.cells):
            if cell == here and seat != self.seat:
                self.cells[seat] = self.rules.start
                self.tell(Bumped(seat))


@attrs.frozen
class LostTurn:
    seat: int
    cell: int


class ThreeSixes(tower.Referee):
    """A six earns another roll, but the third in a row loses the whole turn."""

    sixes = Memory(0)
    home = Memory(0)

    def move(self, faces: tuple[int, ...]) -> None:
        if not self.sixes:
            self.home = self.cells[self.seat]
        self.sixes = self.sixes + 1 if faces == (6,) else 0
        if self.sixes < 3:
            super().move(faces)
        else:
            self.cells[self.seat] = self.home
            self.tell(LostTurn(self.seat, self.home))
            self.pass_turn()

    def rolls_again(self, faces: tuple[int, ...]) -> bool:
        return faces == (6,) or super().rolls_again(faces)

    def pass_turn(self) -> None:
        self.sixes = self.home = 0
        super().pass_turn()


@attrs.frozen
class Keep:
    def __str__(self) -> str:
        return "keep"


@attrs.frozen
class Reroll:
    def __str__(self) -> str:
        return "reroll"


class SecondChance(tower.Referee):
    """Once a game, each player may look at a throw and roll again."""

    thrown = Memory[tuple[int, ...]](())
    spent = Memory[tuple[int, ...]](())

    def actions(self) -> Sequence[object]:
        return [Keep(), Reroll()] if self.thrown else super().actions()

    def every_action(self) -> Sequence[object]:
        return [*super().every_action(), Keep(), Reroll()]

    def act(self, action: object) -> None:
        faces, self.thrown = self.thrown, ()
        match action:
            case Roll() if self.seat not in self.spent:
                self.thrown = self.throw(self.rules.dice, self.rules.sides)
            case Keep():
                self.move(faces)
            case Reroll():
                self.spent = tuple(sorted([*self.spent, self.seat]))
                super().act(Roll())
            case _:
                super().act(action)
