"""The command study."""

from argparse import Namespace
from pathlib import Path

from dicegames import sweep
from dicegames._cli.console import CommandError, progress_bar, show
from dicegames._cli.games import find_game
from dicegames._cli.options import chosen_bot, chosen_rules, chosen_seed, chosen_values
from dicegames._cli.reports import print_json
from dicegames._cli.workers import workers
from dicegames._frontend import require


def study(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    rules, values = chosen_rules(game, args), chosen_values(game, args)
    bot = None if args.bot is None else chosen_bot(game, args.bot)
    if args.plot is not None:
        _check_plot(Path(args.plot), len(values))
    with workers(args.jobs) as pool, progress_bar() as bar:
        found = sweep(
            game, values, rules, games=args.games, seed=seed, bot=bot, executor=pool, progress=bar
        )
    if not found:
        raise CommandError(next(iter(found.refused.values())))
    result = found if values else found[()]
    if args.json:
        print_json(game, rules, seed=str(seed), rows=found.rows())
    else:
        show(f"Seed: {seed}")
        print(result)
    if args.plot is not None:
        try:
            result.plot().savefig(args.plot)
        except OSError as error:
            raise CommandError(f"Cannot write {args.plot!r}: {error.strerror}.") from None


def _check_plot(path: Path, varied: int) -> None:
    """Refuse what cannot be drawn, before the games are played."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf") or not path.parent.is_dir():
        raise CommandError(
            f"--plot must be a .png, .svg or .pdf file in a folder that exists, not {str(path)!r}."
        )
    if varied > 2:
        raise CommandError(f"--plot shows one or two options, but --vary names {varied}.")
    try:
        require("matplotlib", "--plot", extra="plot")
    except ModuleNotFoundError as error:
        raise CommandError(str(error)) from None
