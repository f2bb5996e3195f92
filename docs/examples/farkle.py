from itertools import combinations, combinations_with_replacement

import attrs

from dicegames import Memory, Option, Referee, make_game


@attrs.frozen
class Keep:
    faces: tuple[int, ...]

    def __str__(self) -> str:
        return "keep:" + "".join(map(str, self.faces))


def worth(faces: tuple[int, ...]) -> int:
    """Return the points for some dice, or 0 if one of them does not score."""
    points = 0
    for face in {*faces}:
        triples, singles = divmod(faces.count(face), 3)
        if singles and face not in (1, 5):
            return 0
        points += triples * (1000 if face == 1 else 100 * face) + singles * (100, 50)[face == 5]
    return points


SIZES = range(1, 7)
SCORING = [it for n in SIZES for it in combinations_with_replacement(range(1, 7), n) if worth(it)]


class Farkle(Referee):
    """Keep dice that score, and roll the rest or bank. If no die scores, the turn scores 0."""

    enough = Option(2000, low=50, high=10_000, help="With this many points, you must bank.")
    points = Memory(0, label="Points")
    left = Memory(6, label="Dice left")
    thrown: Memory[tuple[int, ...]] = Memory((), label="Thrown")

    def every_action(self) -> list[object]:
        return ["roll", "bank", *map(Keep, SCORING)]

    def actions(self) -> list[object]:
        if not self.thrown:
            return ["roll", "bank"] if self.points < self.enough else ["bank"]
        subsets = {faces for size in SIZES for faces in combinations(self.thrown, size)}
        return [Keep(faces) for faces in sorted(subsets) if worth(faces)]

    def act(self, action: object) -> None:
        if isinstance(action, Keep):
            self.points += worth(action.faces)
            self.left = self.left - len(action.faces) or 6  # After all six, roll six again.
            self.thrown = ()
        elif action == "bank":
            self.end([self.points])
        else:
            self.thrown = self.throw(self.left, sort=True)
            if not self.actions():
                self.end([0])


farkle = make_game(Farkle, name="farkle", seats=1, payoff="score")
