"""House rules for crawl."""

from collections.abc import Sequence

import attrs

from dicegames import Memory, Option, crawl

SWORD = crawl.Coin("x-sword")


class Sword(crawl.Referee):
    """One more coin: a sword, which adds 1 to the traveller's throws in a fight."""

    armed = Memory(False)

    def stock(self) -> list[crawl.Coin]:
        return super().stock() if self.armed else [*super().stock(), SWORD]

    def apply(self, coin: crawl.Coin) -> None:
        self.armed |= coin == SWORD
        super().apply(coin)

    def clash(self, traveller: int, dungeon: int) -> None:
        super().clash(traveller + self.armed, dungeon)


@attrs.frozen
class Wounded:
    wounds: int


class Tough(crawl.Referee):
    """A monster takes several blows."""

    blows = Option(2, low=1, high=4, help="The blows that kill a monster.")
    wounds: Memory[int] = Memory(0)

    def apply(self, coin: crawl.Coin) -> None:
        self.wounds = 0
        super().apply(coin)

    def slay(self) -> None:
        self.wounds += 1
        if self.wounds < self.blows:
            self.tell(Wounded(self.wounds))
        else:
            super().slay()


@attrs.frozen
class Flee:
    def __str__(self) -> str:
        return "flee"


@attrs.frozen
class Fled:
    pass


class Fleeing(crawl.Referee):
    """Before any round of a fight the traveller may flee, at the price of a life."""

    def actions(self) -> Sequence[object]:
        may_flee = self.phase == crawl.Phase.FIGHT and self.pending is None
        return [*super().actions(), Flee()] if may_flee else super().actions()

    def every_action(self) -> Sequence[object]:
        return [*super().every_action(), Flee()]

    def act(self, action: object) -> None:
        if isinstance(action, Flee):
            self.phase = crawl.Phase.EXPLORE
            self.tell(Fled())
            self.hurt()
        else:
            super().act(action)
