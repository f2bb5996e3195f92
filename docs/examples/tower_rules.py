"""House rules for tower."""

import attrs

from dicegames import Memory, Option, question, tower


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
        self.then(self.bump)  # It waits if another rule has asked a question about the jump.

    def bump(self) -> None:
        here = self.cells[self.seat]
        if here in (self.rules.start, self.rules.board.size):
            return
        for seat, cell in enumerate(self.cells):
            if cell == here and seat != self.seat and seat not in self.resigned:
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


class OptionalLadder(tower.Referee):
    """At a ladder's foot, a player may stay where they are."""

    def land(self) -> None:
        cell, board = self.cells[self.seat], self.rules.board
        if cell in dict(board.ladders) and cell < board.size - 1:  # Two dice cannot total 1.
            self.ask(self.ladder)
        else:
            super().land()

    @question("climb", "stay")
    def ladder(self, answer: str) -> None:
        """Will you take the ladder?"""
        if answer == "climb":
            super().land()


class SecondChance(tower.Referee):
    """Once a game, each player may look at a throw and roll again."""

    spent = Memory[tuple[int, ...]](())

    def move(self, faces: tuple[int, ...]) -> None:
        if self.seat in self.spent:
            super().move(faces)
        else:
            self.ask(self.second_chance, faces)

    @question("keep", "reroll")
    def second_chance(self, answer: str, faces: tuple[int, ...]) -> None:
        """Will you keep this throw, or roll again?"""
        if answer == "reroll":
            self.spent = tuple(sorted([*self.spent, self.seat]))
            faces = self.throw(self.rules.dice, self.rules.sides)
        super().move(faces)


@attrs.frozen
class MissedTurn:
    seat: int


class Swamps(tower.Referee):
    """A token that ends its turn in a swamp misses its next turn."""

    swamps = Option[tuple[int, ...]]((13, 26), low=1, high=100, help="The cells that cost a turn.")
    stuck = Memory[tuple[int, ...]](())

    def pass_turn(self) -> None:
        if self.cells[self.seat] in self.swamps:
            self.stuck = tuple(sorted({*self.stuck, self.seat}))
        super().pass_turn()
        self.then(self.skip_stuck)

    def skip_stuck(self) -> None:
        if self.to_move in self.stuck:
            self.stuck = tuple(seat for seat in self.stuck if seat != self.to_move)
            self.tell(MissedTurn(self.to_move))
            super().pass_turn()
            self.then(self.skip_stuck)


class Teams(tower.Referee):
    """The even seats play against the odd seats. One token on the top wins for its team."""

    def win(self, *seats: int) -> None:
        super().win(*range(seats[0] % 2, self.seats, 2))


class Clock(tower.Referee):
    """All win if every token reaches the top in time. Otherwise all lose."""

    throws = Option(60, low=1, high=1000, help="The throws that the players have between them.")
    thrown = Memory(0, label="Throws")

    def finish(self) -> None:
        self.finished.append(self.seat)
        if len(self.finished) == self.seats:
            self.win(*range(self.seats))

    def settle_turn(self, faces: tuple[int, ...]) -> None:
        self.thrown += 1
        if self.winner is not None or self.thrown == self.throws:
            self.end()
        super().settle_turn(faces)

    def resign(self, seat: int) -> None:
        self.end()


class MovingLadders(tower.Referee):
    """After each turn, the foot of every ladder moves one cell up, or back to its own cell."""

    moved = Memory(False)

    def jumps_in_force(self) -> dict[int, int]:
        jumps = super().jumps_in_force().items()
        return {start + (self.moved and end > start + 1): end for start, end in jumps}

    def pass_turn(self) -> None:
        self.moved = not self.moved
        super().pass_turn()


class Push(tower.Referee):
    """A token that lands on a rival pushes it two cells back, and it takes any ladder or pit."""

    def settle_move(self, faces: tuple[int, ...]) -> None:
        here = self.cells[self.seat]
        for seat in range(self.seats):
            is_racing = seat not in (self.seat, *self.finished, *self.resigned)
            if is_racing and self.cells[seat] == here:
                with self.acting(seat):
                    if self.walk(-2):
                        self.land()
        super().settle_move(faces)
