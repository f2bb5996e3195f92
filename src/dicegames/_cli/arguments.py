"""The commands and their flags."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from typing import NoReturn

from dicegames._cli import playing, reports, studying, teaching
from dicegames._cli.games import BUILT_IN
from dicegames._cli.phrases import PHRASES
from dicegames._cli.workers import MAX_JOBS
from dicegames._frontend import MAX_SEATS, printable

_MAX_GAMES, _MAX_SEAT = 10**15, 999
_BOTS = "random, heuristic, monte_carlo, optimal or module:name"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # argparse quotes an unknown flag raw.


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import, and no command needs it.

        print(f"dicegames {version('dicegames')}")
        parser.exit()


class _Games:
    """The choices for a game: one that is built in, or anything in the form of an import."""

    def __iter__(self) -> Iterator[str]:
        return iter([*BUILT_IN, "module:name", "module:"])

    def __contains__(self, name: str) -> bool:
        return name in BUILT_IN or ":" in name


def parser() -> ArgumentParser:
    top = _Parser(
        prog="dicegames",
        description="Play, watch and study dice games.",
        epilog="To begin: dicegames play duel",
        allow_abbrev=False,
    )
    top.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    top.set_defaults(run=lambda args: top.print_help())

    def command(run: Callable[[Namespace], None], purpose: str) -> ArgumentParser:
        own = commands.add_parser(
            run.__name__, help=purpose, description=f"{purpose.capitalize()}.", allow_abbrev=False
        )
        own.set_defaults(run=run)
        return own

    rules = command(teaching.rules, "print a game's rules, options and presets")
    play = command(playing.play, "play against bots, or with others at this keyboard")
    watch = command(reports.watch, "print a game between bots")
    odds = command(reports.odds, "print each seat's exact chance to win under best play")
    simulate = command(reports.simulate, "play many games between bots, and count the wins")
    study = command(studying.study, "measure whether a game is fair, long and a test of skill")
    grade = command(reports.grade, "measure a bot against best play, and list its mistakes")
    review = command(reports.review, "print a saved game's costliest choices and luckiest throws")

    for own in rules, play, watch, odds, simulate, study, grade:
        _add_game_and_rules(own)
        if own is not rules:
            meaning = "a whole number or any text (default: picked and printed)"
            own.add_argument("--seed", type=_seed, help=meaning)

    _add_number(play, "--humans", 1, MAX_SEATS, "people in the first seats (default: 1)")
    play.add_argument("--save", metavar="FILE", help="keep the game in a new file as it goes")
    play.add_argument("--resume", metavar="FILE", help="go on with a saved game, and keep saving")
    for own, lang in (play, None), (watch, "en"), (rules, "en"):  # A save may know the language.
        own.add_argument("--lang", choices=PHRASES, default=lang, help="the language (default: en)")

    for own in watch, simulate:
        meaning = f"one for each seat, or one for all: {_BOTS} (default: random)"
        own.add_argument("--bots", nargs="+", action="extend", metavar="BOT", help=meaning)
    for own in odds, simulate, study, grade, review:
        own.add_argument("--json", action="store_true", help="print the result as JSON")
    grade.add_argument("--bot", required=True, help=_BOTS)
    _add_number(grade, "--seat", 0, _MAX_SEAT, "the bot's seat (default: 0)")
    grade.set_defaults(seat=0)
    study.add_argument("--bot", help=f"for every seat: {_BOTS} (default: one that fits the game)")
    meaning = "study each value of an option, as in life=2..6 or life=2,4; may be repeated"
    study.add_argument("--vary", action="append", type=_rule, metavar="NAME=VALUES", help=meaning)
    study.add_argument("--plot", metavar="FILE", help="draw the result to a .png, .svg or .pdf")
    for own in simulate, study, grade:
        _add_number(own, "--games", 1, _MAX_GAMES, "how many (default: 1000)")
        _add_number(own, "--jobs", 1, MAX_JOBS, "how many processes play (default: 1)")
        own.set_defaults(games=1000, jobs=1)

    review.add_argument("file", metavar="FILE", help="a game that play or dumps saved")
    review.add_argument(
        "--game", choices=_Games(), metavar="GAME", help="module:name, if it is not built in"
    )
    return top


def _add_game_and_rules(command: ArgumentParser) -> None:
    command.add_argument(
        "game",
        choices=_Games(),
        metavar="GAME",
        help=f"{', '.join(BUILT_IN)}, or your own: module:name, or module: for a whole module",
    )
    presets = [f"{name} for {game}" for game, known in BUILT_IN.items() for name in known.presets]
    command.add_argument("--preset", metavar="NAME", help=", ".join(presets))
    command.add_argument(
        "--rule",
        action="append",
        type=_rule,
        default=[],
        metavar="NAME=VALUE",
        help="change an option of the game or of a house rule; may be repeated",
    )
    command.add_argument("--board", metavar="FILE", help="a board file, for tower")
    meaning = "the board file's encoding, such as cp1251 (default: UTF-8, UTF-16 or UTF-32)"
    command.add_argument("--encoding", metavar="NAME", help=meaning)


def _add_number(command: ArgumentParser, flag: str, low: int, high: int, meaning: str) -> None:
    def convert(text: str) -> int:
        if not re.fullmatch(r"[0-9](_?[0-9]){0,19}", text) or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a whole number from {low} to {high:,}, not {text!r}")
        return int(text)

    command.add_argument(flag, type=convert, metavar="N", help=meaning)


def _seed(text: str) -> int | str:
    if not re.fullmatch(r"[-+]?[0-9]+", text):
        return text
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError("has thousands of digits; use a shorter one") from None


def _rule(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise ArgumentTypeError(f"must be NAME=VALUE, such as players=3, not {text!r}")
    return name, value
