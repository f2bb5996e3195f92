from dicegames import Memory, Option, PerSeat, Referee, make_game


class Pig(Referee):
    """Roll to build up points and hold to bank them, but a 1 loses all that is not banked."""

    goal = Option(100, low=1, high=1000, help="The first player with this many points wins.")
    banked = PerSeat(0, label="Score")
    at_risk = Memory(0, label="This turn")

    def every_action(self) -> list[str]:
        return ["roll", "hold"]

    def act(self, action: str) -> None:
        if action == "hold":
            self.banked[self.seat] += self.at_risk
        elif (face := self.throw()[0]) > 1:
            self.at_risk += face
            if self.banked[self.seat] + self.at_risk >= self.goal:
                self.win(self.seat)
                self.end()
            return
        self.at_risk = 0
        self.pass_turn()


pig = make_game(Pig, name="pig", seats=range(2, 9))
