"""House rules for crawl."""

from collections.abc import Sequence

import attrs

from dicegames import Memory, Option, crawl, question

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


TRAVELLER, DUNGEON = 0, 1


class Shop(crawl.Referee):
    """A slain monster drops one gold, and a purse holds three. A shop opens between levels."""

    gold = Memory(0, label="Gold")

    def slay(self) -> None:
        super().slay()
        self.gold = min(self.gold + 1, 3)

    def leave_level(self) -> None:
        level = self.level
        super().leave_level()
        self.then(self.open_shop, level)

    def open_shop(self, old_level: int) -> None:
        if self.level > old_level and self.gold:
            self.ask(self.shop, seat=TRAVELLER)

    @question("heart", "meat", "leave")
    def shop(self, answer: str) -> None:
        """What will you buy for one gold?"""
        if answer != "leave":
            self.gold -= 1
            self.apply(crawl.Coin(answer))
            if self.gold:
                self.ask(self.shop)


@attrs.frozen
class BossAppeared:
    pass


class Boss(crawl.Referee):
    """One more monster guards the last door."""

    beaten = Memory(False)

    def leave_level(self) -> None:
        if self.level < self.rules.levels or self.beaten:
            super().leave_level()
        else:
            self.tell(BossAppeared())
            self.apply(crawl.Coin.MONSTER)

    def slay(self) -> None:
        super().slay()
        self.then(self.note_victory)

    def note_victory(self) -> None:
        self.beaten = self.has_key and self.has_door and self.phase != crawl.Phase.FIGHT


@attrs.frozen
class Snared:
    pass


class SecretTrap(crawl.Referee):
    """On the first level, the Dungeon plants a trap under one coin. It costs a life."""

    snare = Memory[int | None](None, label="Trap", seen_by=[DUNGEON])

    def set_up(self) -> None:
        super().set_up()
        self.ask(self.plant, among=self.face_down, seat=DUNGEON)

    @question(*range(64), secret=True)
    def plant(self, slot: int) -> None:
        """Under which coin will you plant the trap?"""
        self.snare = slot

    def flip(self, slot: int) -> None:
        if self.level == 1 and slot == self.snare:
            self.snare = None
            self.tell(Snared())
            self.hurt()
        if not self.over:
            super().flip(slot)


class Points(crawl.Referee):
    """The traveller scores 1 for each monster that dies, and 5 for leaving the last level."""

    points = Memory(0, label="Points")

    def slay(self) -> None:
        self.points += 1
        super().slay()

    def end(self, scores: Sequence[int] | None = None) -> None:
        super().end([self.points + 5 * (self.winner == 0), 0])


class DungeonChooses(crawl.Referee):
    """The Dungeon chooses each coin that the traveller flips, from those that are left."""

    chosen = Memory(crawl.Coin.EMPTY)

    def flip(self, slot: int) -> None:
        left = [coin for coin in crawl.Coin if getattr(self.bag, coin)]
        self.ask(self.coin, slot, among=left, seat=1)

    @question(*crawl.Coin)
    def coin(self, answer: crawl.Coin, slot: int) -> None:
        """Which coin lies in slot {slot}?"""
        self.chosen = answer
        super().flip(slot)

    def reveal(self, slot: int) -> crawl.Coin:
        return self.chosen
