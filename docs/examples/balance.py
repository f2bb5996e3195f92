"""Make crawl a fair match with one starting life, by swapping monsters for hearts."""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from dicegames import Seeded, crawl

MONSTERS_AND_HEARTS = 11  # As in the box, so that a level keeps its 30 coins.


def chances() -> dict[crawl.Rules, float]:
    """Return the traveller's chance under best play, for each set of rules that is tried."""
    tried = [
        crawl.Rules(life=1, monsters=monsters, hearts=MONSTERS_AND_HEARTS - monsters, ties=ties)
        for ties in ("traveller", "reroll")
        for monsters in range(1, 7)
    ]
    return {rules: crawl.odds(crawl.new(rules, Seeded(0)))[0] for rules in tried}


def plot(found: dict[crawl.Rules, float], path: str) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for ties in "traveller", "reroll":
        line = {rules.monsters: chance for rules, chance in found.items() if rules.ties == ties}
        axes.plot(list(line), list(line.values()), marker="o", label=f'ties="{ties}"')
    axes.axhline(0.5, color="grey", linestyle=":", label="a fair match")
    axes.set_xlabel(f"Monsters, of {MONSTERS_AND_HEARTS} monsters and hearts")
    axes.set(ylabel="The traveller wins", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()
    figure.savefig(path, dpi=120)


def main() -> None:
    found = chances()
    for rules in sorted(found, key=lambda rules: abs(found[rules] - 0.5))[:3]:
        print(f"{found[rules]:.1%} {rules}")
    plot(found, "balance.png")


if __name__ == "__main__":
    main()
