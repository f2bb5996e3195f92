"""From the flags that the commands share to a seed, rules and bots."""

import re
import secrets
from argparse import Namespace
from collections.abc import Hashable, Iterable, Mapping
from functools import partial

import attrs

from dicegames import Option, Variant, bots, options, tower
from dicegames._cli.console import CommandError
from dicegames._cli.files import parsed, read
from dicegames._cli.games import AnyBot, AnyGame, heuristic_of, imported, traits_of
from dicegames._frontend import default_rules

_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")
_SWITCHES = {
    **dict.fromkeys(["true", "yes", "on", "1"], True),
    **dict.fromkeys(["false", "no", "off", "0"], False),
}


def chosen_seed(args: Namespace) -> int | str:
    seed: int | str = secrets.randbelow(10**9) if args.seed is None else args.seed
    return seed


def chosen_rules(game: AnyGame, args: Namespace, people: int = 0) -> object:
    """Apply the board and all options to the preset together, since one alone may be invalid."""
    traits = traits_of(game)
    preset = default_rules(game)
    if args.preset is not None:
        presets = {"default": preset, **traits.presets}
        preset = presets[_known(game, "preset", args.preset, presets)]
    known: Mapping[str, Option[object]] = options(game)
    changes: dict[str, object] = {}
    for typed, text in args.rule:
        if traits.race and typed.lower() == "board":
            raise CommandError("A board comes from a file. Pass --board FILE.")
        name = _known(game, "rule", typed, known)
        if name in changes:
            raise CommandError(f"--rule {name} is given twice. Keep one.")
        changes[name] = _value(name, known[name], text)
    if people and "players" in known and people > preset.players:
        changes.setdefault("players", people)
    if args.board is not None:
        if not traits.race:
            raise CommandError(f"{game.name} has no board. --board is for tower.")
        parse = partial(tower.parse_board, encoding=args.encoding)
        changes["board"] = parsed(args.board, read(args.board), parse)
    elif args.encoding is not None:
        raise CommandError("--encoding is for a board file. Pass --board FILE too.")
    if not changes:
        return preset
    if isinstance(game, Variant):
        return game.Rules(preset, **changes)
    return attrs.evolve(preset, **changes)


def chosen_values(game: AnyGame, args: Namespace) -> dict[str, Iterable[Hashable]]:
    """Read each ``--vary``: a range such as 2..6, or values with commas between them."""
    known, values = options(game), dict[str, Iterable[Hashable]]()
    for typed, text in args.vary or ():
        name = _known(game, "rule", typed, known)
        if name in values or any(_spelt(each, known) == name for each, _ in args.rule):
            raise CommandError(f"{name} is given twice, in --vary or --rule. Keep one.")
        parts = text.split("..", 1) if ".." in text else text.split(",")
        values[name] = listed = [_value(name, known[name], part.strip()) for part in parts]
        if ".." in text:
            low, high = listed
            if type(low) is not int or type(high) is not int or low > high:
                raise CommandError(f"A range has two rising numbers, as in 2..6, not {text!r}.")
            values[name] = range(low, high + 1)
    return values


def _value(name: str, option: Option[object], text: str) -> object:
    """Read an option's value. The game checks its bounds, but a user's may not check its type."""
    value: object
    if isinstance(option.default, bool):
        value, wanted = _SWITCHES.get(text.lower()), "True or False"
    elif isinstance(option.default, tuple):
        items = [] if text.lower() == "none" else [each.strip() for each in text.split(",")]
        value = tuple(map(int, items)) if all(map(_NUMBER.fullmatch, items)) else None
        wanted = "whole numbers with commas between them, or none"
    elif option.choices:
        choices = {str(choice): choice for choice in option.choices}
        value, wanted = choices.get(_spelt(text, choices)), f"one of {', '.join(choices)}"
    else:
        value = int(text) if _NUMBER.fullmatch(text) else None
        wanted = "a whole number"
    if value is None:
        raise CommandError(f"{name} must be {wanted}, not {text!r}.")
    return value


def chosen_bot(game: AnyGame, text: str) -> AnyBot:
    if ":" in text:
        found = imported(text)
        if not callable(found):
            raise CommandError(f"{text!r} is not a bot, a function of (state, actions, rng).")
        return found
    offered = {
        "random": bots.random,
        "heuristic": heuristic_of(game),
        "monte_carlo": bots.monte_carlo(game),
        "optimal": bots.optimal(game),
    }
    known = {name: bot for name, bot in offered.items() if bot}
    return known[_known(game, "bot", text, known)]


def _known(game: AnyGame, what: str, typed: str, known: Mapping[str, object]) -> str:
    name = _spelt(typed, known)
    if name not in known:
        listed = f"Its {what}s are: {', '.join(known)}." if known else "It has none."
        raise CommandError(f"{game.name} has no {what} {typed!r}. {listed}")
    return name


def _spelt(typed: str, known: Mapping[str, object]) -> str:
    """Return the known name that differs from a text at most in letter case, or in - for _."""
    alike = (name for name in known if name.lower() == typed.lower().replace("-", "_"))
    return typed if typed in known else next(alike, typed)
