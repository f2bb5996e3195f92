"""The commands that print a result and exit: watch, odds, simulate, grade and review."""

import json
from argparse import Namespace
from collections.abc import Sequence
from heapq import nlargest
from typing import TypeAlias

import dicegames
from dicegames import Record, Seeded, Verdict, options, render, to_data, tower
from dicegames._cli.console import BOLD, CommandError, progress_bar, show
from dicegames._cli.files import read, saved_record
from dicegames._cli.games import AnyGame, find_game, is_built_in, traits_of
from dicegames._cli.narrator import Narrator, exact_odds
from dicegames._cli.options import chosen_bot, chosen_rules, chosen_seed
from dicegames._cli.workers import workers
from dicegames._frontend import PlayState

AnyVerdict: TypeAlias = Verdict[PlayState, object, object]

_MOST_LISTED = 5
_LEAST_COST = 0.0001  # A choice that cost less is not listed as a mistake.


def watch(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    start = game.new(chosen_rules(game, args), Seeded(seed))
    players = [chosen_bot(game, name) for name in _bot_names(args, start.seats)]
    narrator = Narrator(game, start.seats, args.lang)
    narrator.show_seed(seed)
    Record(game, start).play(players, Seeded(seed), until=narrator.tell)


def odds(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    start = game.new(chosen_rules(game, args), Seeded(seed))
    narrator = Narrator(game, start.seats)
    chances = narrator.odds(start)
    if args.json:
        print_json(game, start.rules, seed=str(seed), odds=chances)
        return
    shares = narrator.chances(chances, digits=5)
    # The odds of a user's game may depend on the deal too, so show the seed.
    if narrator.traits.open_deal or not is_built_in(game):
        narrator.show_seed(seed)
    if narrator.traits.open_deal:
        narrator.draw(start, start.to_move)
        print()
    width = max(map(len, shares))
    for name, chance in shares.items():
        print(f"{name:{width}}  {chance:>10}")
    if isinstance(start, tower.State) and is_built_in(game):
        print(f"A token needs {tower.expected_turns(start.rules):.5f} turns on average.")


def simulate(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    rules = chosen_rules(game, args)
    start = game.new(rules, Seeded(seed))
    typed = _bot_names(args, start.seats)
    players = [chosen_bot(game, name) for name in typed]
    if not args.json:
        _show_seats(Narrator(game, start.seats), seed, typed)

    with workers(args.jobs) as pool, progress_bar() as progress:
        summary = dicegames.simulate(
            game, players, args.games, seed, rules, executor=pool, progress=progress
        )
    if not args.json:
        print(summary)
        return
    print_json(
        game,
        start.rules,
        seed=str(seed),  # JavaScript would round a large number.
        bots=typed,
        games=summary.games,
        wins=summary.wins,
        no_winner=summary.no_winner,
        unfinished=summary.unfinished,
        rates=[summary.rate(seat)._asdict() for seat in range(start.seats)],
        scores=[each._asdict() for each in summary.scores.values()],
        lengths=dict(summary.lengths),
    )


def grade(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    rules, bot = chosen_rules(game, args), chosen_bot(game, args.bot)
    start = game.new(rules, Seeded(seed).fork(0))
    narrator, seats = Narrator(game, start.seats), range(start.seats)
    if args.seat not in seats:
        raise CommandError(f"--seat is {args.seat}, but the seats are 0 to {seats[-1]}.")
    if not args.json:
        _show_seats(narrator, seed, [args.bot if n == args.seat else "optimal" for n in seats])

    exact_odds(game, start)
    with workers(args.jobs) as pool, progress_bar() as progress:
        result = dicegames.grade(
            game, bot, args.games, seed, rules, seat=args.seat, executor=pool, progress=progress
        )
    if args.json:
        print_json(
            game,
            start.rules,
            seed=str(seed),
            bot=args.bot,
            seat=args.seat,
            games=result.games,
            unfinished=result.unfinished,
            rate=result.rate._asdict(),
            cost=result.cost._asdict(),
            worst=[{"game": number, **_data_of(each)} for number, each in result.worst],
        )
        return
    print(result)
    worst = [(number, each) for number, each in result.worst if each.cost >= _LEAST_COST]
    lines = [f"Game {number}, move {_mistake(narrator, each)}" for number, each in worst]
    _show_list("Worst mistakes, by what each took off the lead", lines)
    if worst:
        print("\nBefore the first of them:\n")
        narrator.draw(worst[0][1].before, args.seat)


def review(args: Namespace) -> None:
    named = None if args.game is None else find_game(args.game)
    record = saved_record(args.file, read(args.file), named)[0]
    game, narrator = record.game, Narrator(record.game, record.start.seats)
    if named is not None and game.name != named.name:
        raise CommandError(f"{args.file!r} holds a game of {game.name}. Leave --game out.")
    opening = narrator.odds(record.start)
    verdicts = dicegames.review(record)
    if args.json:
        print_json(game, record.start.rules, odds=opening, moves=[*map(_data_of, verdicts)])
        return
    show(
        f"Game: {game.name}. Moves: {len(verdicts):,}.",
        f"At the start: {narrator.listed(opening)}",
        f"At the end:   {narrator.listed(verdicts[-1].odds if verdicts else opening)}",
    )
    mistakes = nlargest(_MOST_LISTED, verdicts, key=lambda verdict: verdict.cost)
    _show_list(
        "Costliest choices, by what each took off the mover's lead",
        [f"Move {_mistake(narrator, each)}" for each in mistakes if each.cost >= _LEAST_COST],
    )
    wanted = "mean score" if narrator.for_score else "chance to win"
    throws = nlargest(_MOST_LISTED, verdicts, key=lambda verdict: max(map(abs, verdict.luck)))
    _show_list(
        f"Luckiest and unluckiest throws, by how far each moved a {wanted}",
        [_luck(narrator, each) for each in throws if any(each.luck)],
    )


def _bot_names(args: Namespace, seats: int) -> list[str]:
    typed = [name.strip() for each in args.bots or ["random"] for name in each.split(",") if name]
    if len(typed) not in (1, seats):
        raise CommandError(
            f"--bots names {len(typed)} bots for {seats} seats. Name one for each, or one for all."
        )
    return typed * (seats // len(typed))


def print_json(game: AnyGame, rules: object, **results: object) -> None:
    # Only the built-in games' rules can be saved.
    saved = to_data(rules) if traits_of(game).module else None
    rules = saved or {name: option.of(rules) for name, option in options(game).items()}
    print(json.dumps({"game": game.name, "rules": rules, **results}))


def _data_of(verdict: AnyVerdict) -> dict[str, object]:
    move, best = verdict.move, None if verdict.best is None else str(verdict.best)
    made = {"move": move.state.ply, "seat": move.seat, "action": str(move.action), "best": best}
    return made | {"cost": verdict.cost, "luck": verdict.luck, "odds": verdict.odds}


def _mistake(narrator: Narrator, verdict: AnyVerdict) -> str:
    """Describe a costly choice. The text starts with the number of its move."""
    move, best = verdict.move, "Play on" if verdict.best is None else render.label(verdict.best)
    made = f"{move.state.ply}, {narrator.names[move.seat]}: {render.label(move.action)}"
    return f"{made} cost {narrator.amount(verdict.cost)}. Best: {best}."


def _luck(narrator: Narrator, verdict: AnyVerdict) -> str:
    """Describe a throw, for the seat whose chance it changed most. The mover wins a tie."""
    move, luck = verdict.move, verdict.luck
    seat = max([move.seat, *range(len(luck))], key=lambda seat: round(abs(luck[seat]), 9))
    story = " ".join(narrator.told(move))
    change = narrator.amount(luck[seat], sign="+")
    return f"Move {move.state.ply}, {narrator.names[seat]} {change}: {story}"


def _show_seats(narrator: Narrator, seed: int | str, typed: Sequence[str]) -> None:
    narrator.show_seed(seed)
    for seat, bot in enumerate(typed):
        show(f"Seat {seat}: {narrator.names[seat]}, played by {bot}")


def _show_list(title: str, lines: Sequence[str]) -> None:
    show("", f"{title}:", colour=BOLD)
    show(*(f"  {line}" for line in lines or ["None."]))
