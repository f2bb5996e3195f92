import attrs

from dicegames import Memory, Option, Referee, make_game


@attrs.frozen
class Lucky:
    pass


class LongShot(Referee):
    """Seat 0 tosses a coin for a target of 10 or `easy`. It must then reach that with a d10."""

    easy = Option(3, low=1, high=10)
    target = Memory(0)

    def every_action(self):
        return ["throw", "give up"]

    def actions(self):
        return self.every_action() if self.target else ["throw"]

    def act(self, action):
        if not self.target:
            self.target = self.draw([10, self.easy])
            return
        face = self.throw(sides=10)[0] if action == "throw" else 0
        if face == 10:
            self.tell(Lucky())
        if face != 1 or self.target == 10:  # A 1 for an easy target is thrown again.
            self.end([face if face >= self.target else 0, *[1] * (self.seats - 1)])


long_shot = make_game(LongShot, name="long shot", seats=range(2, 5))
for_points = make_game(LongShot, name="for points", payoff="score")
