"""Find the value of a house rule's option that makes the real game of crawl fair."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from dicegames import Option, Seeded, crawl, solve, variant


class Armour(crawl.Referee):
    """Before losing a life, roll a die of 20 sides. A roll of `armour` or less prevents it."""

    armour = Option(0, low=0, high=20, help="The strength of the armour.")

    def hurt(self) -> None:
        if self.roll(20) > self.armour:
            super().hurt()


game = variant(crawl, Armour, name="armour", merge=True)


def search(rules: crawl.Rules) -> dict[int, float]:
    """Bisect the option's range. Return the traveller's chance at each value that was tried."""
    found, low, high = {}, 0, 20
    while high - low > 1:
        armour = (low + high) // 2
        found[armour] = solve(game, game.new(game.Rules(rules, armour=armour), Seeded(0)))[0]
        low, high = (armour, high) if found[armour] < 0.5 else (low, armour)
    return dict(sorted(found.items()))


def plot(found: dict[int, float], path: str) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(found), list(found.values()), marker="o", label="best play")
    axes.axhline(0.5, color="grey", linestyle=":", label="a fair match")
    axes.set(xlabel="Armour", xticks=list(found), ylabel="The traveller wins", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()
    figure.savefig(path, dpi=120)


def main() -> None:
    found = search(crawl.Rules())
    fairest = min(found, key=lambda armour: abs(found[armour] - 0.5))
    for armour, chance in found.items():
        print(f"armour={armour}: {chance:.1%}{' is the fairest' * (armour == fairest)}")
    plot(found, "balance.png")


if __name__ == "__main__":
    main()
