"""A house rule that offers its choice as actions of its own, in place of a question."""

from collections.abc import Sequence

import attrs

from dicegames import Memory, Roll, tower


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
