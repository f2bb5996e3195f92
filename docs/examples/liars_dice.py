"""Liar's Dice for two players, with one die each."""

from dicegames import Memory, Option, PerSeat, Referee, make_game


class LiarsDice(Referee):
    """Bid higher, or call the last bid a lie. The highest face counts as any face."""

    sides = Option(6, low=2, high=6)
    dice = PerSeat(0, label="Die", secret=True)
    bids = Memory(0)  # How many of the bids, from the lowest up, are no longer allowed.

    def set_up(self) -> None:
        self.dice = [self.roll(self.sides), self.roll(self.sides)]

    def every_action(self) -> list[str]:
        faces = range(1, self.sides + 1)
        return [*(f"{count}x{face}" for count in (1, 2) for face in faces), "liar"]

    def actions(self) -> list[str]:
        return self.every_action()[self.bids :] if self.bids else self.every_action()[:-1]

    def act(self, action: str) -> None:
        if action == "liar":
            count, face = map(int, self.every_action()[self.bids - 1].split("x"))
            is_true = sum(die in (face, self.sides) for die in self.dice) >= count
            self.win(1 - self.seat if is_true else self.seat)
            self.end()
        else:
            self.bids = self.every_action().index(action) + 1
            self.pass_turn()


game = make_game(LiarsDice, name="liars_dice")
