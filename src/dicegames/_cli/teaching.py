"""The ``rules`` command, and what ``play`` tells a newcomer."""

import shutil
import textwrap
from argparse import Namespace

from dicegames import Option, Seeded, options, render
from dicegames._cli.console import BOLD, check_language, show
from dicegames._cli.games import AnyGame, find_game, is_built_in, traits_of
from dicegames._cli.options import chosen_rules
from dicegames._cli.phrases import OPTIONS_IN_RUSSIAN, PHRASES
from dicegames._frontend import own_referee, percent, summary

_WIDEST = 88  # Columns. Longer lines are hard to read.


def rules(args: Namespace) -> None:
    game, lang = find_game(args.game), args.lang
    check_language(lang)
    chosen, say, traits = chosen_rules(game, args), PHRASES[lang], traits_of(game)
    show_rules(game, chosen, lang)
    if known := options(game):
        show("", say.options, colour=BOLD)
    for name, option in known.items():
        meaning = option.help
        if lang == "ru" and traits.module and name in options(traits.module):
            general = OPTIONS_IN_RUSSIAN.get(name, meaning)
            meaning = OPTIONS_IN_RUSSIAN.get(f"{traits.module.name}.{name}", general)
        show(f"  {name}={_typed(option.of(chosen))}  ({_values(option)})")
        _wrapped(meaning, " " * 6)
    if traits.presets:
        show("", say.presets, colour=BOLD)
    for name in traits.presets:
        _wrapped(f"{name}: {getattr(say, name)}", "  ")


def show_rules(game: AnyGame, chosen: object, lang: str) -> None:
    """Print all the rules. For a user's own game, and for each house rule, print its docstring."""
    module, say = traits_of(game).module, PHRASES[lang]
    show(str(render.catalogue(lang)[f"title.{module.name}"]) if module else game.name, colour=BOLD)
    for paragraph in render.rules(chosen, lang) if module else [summary(own_referee(game) or game)]:
        _wrapped(paragraph, "- ")
    if house_rules := getattr(game, "house_rules", ()):
        show("", say.house_rules, colour=BOLD)
    for rule in house_rules:
        _wrapped(f"{rule.__name__}: {summary(rule)}".removesuffix(": "), "- ")


def show_opening(game: AnyGame, chosen: object, lang: str) -> None:
    """Print the goal, and how to read the picture."""
    traits, say = traits_of(game), PHRASES[lang]
    if (module := traits.module) is None:
        _wrapped(summary(own_referee(game)) if traits.own else "")
        return
    _wrapped(say.goal.format(render.rules(chosen, lang)[0]))
    _wrapped(str(render.catalogue(lang)[f"legend.{module.name}"]))
    if traits.hard and is_built_in(game) and chosen == module.Rules():
        chance = module.odds(module.new(None, Seeded(0)))[0]
        _wrapped(say.hard.format(percent(chance, 1)))


def _wrapped(text: str, mark: str = "") -> None:
    width = max(min(shutil.get_terminal_size().columns - 1, _WIDEST), 20)
    wrapper = textwrap.TextWrapper(width, mark, " " * len(mark), break_on_hyphens=False)
    show(*wrapper.wrap(text))


def _typed(value: object) -> str:
    """Write a value as ``--rule`` takes it."""
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _values(option: Option[object]) -> str:
    if option.choices or isinstance(option.default, bool):
        return ", ".join(option.choices or ["true", "false"])
    return "..".join("" if bound is None else str(bound) for bound in (option.low, option.high))
