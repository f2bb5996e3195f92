"""The commands about one game that print and leave: ``watch``, ``odds`` and ``review``."""

from argparse import Namespace
from collections.abc import Sequence
from heapq import nlargest
from typing import TypeAlias

import dicegames
from dicegames import GameState, Seeded, Verdict, bots, play, render, tower
from dicegames._cli.chances import exact_odds, listed_chances, named_chances
from dicegames._cli.console import CommandError, check_language, printable, show
from dicegames._cli.files import read, saved_record
from dicegames._cli.games import find_game, is_built_in, picture, seat_names, told, traits_of
from dicegames._cli.options import chosen_rules, chosen_seed
from dicegames._cli.phrases import PHRASES

AnyVerdict: TypeAlias = Verdict[GameState, object, object]

_MOST_LISTED = 5


def watch(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    rules = chosen_rules(game, args)
    check_language(args.lang)
    print_seed(seed, args.lang)
    record = play(game, bots.random, Seeded(seed), rules)
    names = seat_names(game, record.start, args.lang)
    for move in record.moves:
        show(*told(move, names, args.lang))


def odds(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    state = game.new(chosen_rules(game, args), Seeded(seed))
    shares = named_chances(exact_odds(game, state), seat_names(game, state), digits=5)
    open_deal = traits_of(state).open_deal
    if open_deal or not is_built_in(game):  # A user's game, too, may deal in the open.
        print_seed(seed)
    if open_deal:
        print(picture(game, state, state.to_move), end="\n\n")
    width = max(map(len, shares))
    for name, chance in shares.items():
        print(f"{name:{width}}  {chance:>10}")
    if isinstance(state, tower.State) and is_built_in(game):
        print(f"A token needs {tower.expected_turns(state.rules):.5f} turns on average.")


def review(args: Namespace) -> None:
    named = None if args.game is None else find_game(args.game)
    record = saved_record(args.file, read(args.file), named)
    game, names = record.game, seat_names(record.game, record.start)
    if named is not None and game.name != named.name:
        raise CommandError(f"{args.file!r} holds a game of {game.name}. Leave --game out.")
    opening = exact_odds(game, record.start)
    verdicts = dicegames.review(record)
    last = verdicts[-1].odds if verdicts else opening
    show(
        f"Game: {game.name}. Moves: {len(verdicts):,}.",
        f"At the start: {listed_chances(opening, names)}",
        f"At the end:   {listed_chances(last, names)}",
    )
    mistakes = nlargest(_MOST_LISTED, verdicts, key=lambda verdict: verdict.cost)
    print_list(
        "Costliest choices, by what each took off the mover's lead",
        [f"Move {mistake(each, names)}" for each in mistakes if each.cost],
    )
    throws = nlargest(_MOST_LISTED, verdicts, key=_swing)
    print_list(
        "Luckiest and unluckiest throws, by how far each moved a chance to win",
        [_luck(each, names) for each in throws if _swing(each)],
    )


def mistake(verdict: AnyVerdict, names: Sequence[str]) -> str:
    """Word a choice, from the number of its move on."""
    move, best = verdict.move, render.label(verdict.best)
    made = f"{move.state.ply}, {names[move.seat]}: {render.label(move.action)}"
    return f"{made} cost {verdict.cost:.2%}. Best: {best}."


def _swing(verdict: AnyVerdict) -> float:
    return max(map(abs, verdict.luck))


def _luck(verdict: AnyVerdict, names: Sequence[str]) -> str:
    """Word a throw by the seat whose chance it moved most, and of equals by the mover."""
    move, luck = verdict.move, verdict.luck
    seat = max([move.seat, *range(len(luck))], key=lambda seat: round(abs(luck[seat]), 9))
    story = " ".join(told(move, names, "en"))
    return f"Move {move.state.ply}, {names[seat]} {luck[seat]:+.2%}: {story}"


def print_list(title: str, lines: Sequence[str]) -> None:
    show("", f"{title}:", *(f"  {line}" for line in lines or ["None."]))


def print_seed(seed: int | str, lang: str = "en") -> None:
    print(PHRASES[lang].seed.format(printable(str(seed))), flush=True)
