from itertools import combinations

from dicegames import Memory, Referee, make_game

TILES = tuple(range(1, 10))
# Each set of tiles that a throw can shut, by its text, such as "2+5".
SETS = {
    "+".join(map(str, tiles)): {*tiles}
    for size in range(1, 5)
    for tiles in combinations(TILES, size)
    if sum(tiles) <= 12
}


class ShutTheBox(Referee):
    """Throw two dice, and shut tiles that add up to their total. Shut all nine to win.

    Once the open tiles add up to 6 or less, you throw only one die.
    """

    tiles = Memory(TILES, label="Open tiles")
    total = Memory(0, label="To shut")

    def every_action(self) -> list[str]:
        return ["roll", *SETS]

    def actions(self) -> list[str]:
        if not self.total:
            return ["roll"]
        return [text for text, it in SETS.items() if it <= {*self.tiles} and sum(it) == self.total]

    def act(self, action: str) -> None:
        if action == "roll":
            self.total = sum(self.throw(2 if sum(self.tiles) > 6 else 1, sort=True))
            if not self.actions():
                self.end()
            return
        self.tiles, self.total = tuple(tile for tile in self.tiles if tile not in SETS[action]), 0
        if not self.tiles:
            self.win(self.seat)
            self.end()


shut_the_box = make_game(ShutTheBox, name="shut the box", seats=1)
