"""The commands that play many games: ``simulate`` and ``grade``."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence

import dicegames
from dicegames import Record, Seeded, bots, options, to_data
from dicegames._cli.chances import solve_ahead
from dicegames._cli.console import CommandError, progress_bar, show
from dicegames._cli.games import find_game, picture, seat_names, traits_of
from dicegames._cli.options import chosen_bot, chosen_rules, chosen_seed
from dicegames._cli.reports import mistake, print_list, print_seed
from dicegames._cli.workers import workers


def simulate(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    rules = chosen_rules(game, args)
    start = game.new(rules, Seeded(seed))
    typed = [name.strip() for each in args.bots or ["random"] for name in each.split(",") if name]
    if len(typed) not in (1, start.seats):
        raise CommandError(
            f"--bots names {len(typed)} bots for {start.seats} seats. "
            "Name one for each, or one for all."
        )
    typed *= start.seats // len(typed)
    players = [chosen_bot(game, name) for name in typed]
    if not args.json:
        _print_seats(seed, seat_names(game, start), typed)

    with workers(args.jobs) as pool, progress_bar() as progress:
        summary = dicegames.simulate(
            game, players, args.games, seed, rules, executor=pool, progress=progress
        )
    if not args.json:
        print(summary)
        return
    # Only the built-in games' rules can be saved.
    saved = to_data(start.rules) if traits_of(start).module else None
    report = {
        "game": game.name,
        "rules": saved or {name: option.of(start) for name, option in options(game).items()},
        "seed": str(seed),  # A large number would not survive JavaScript.
        "bots": typed,
        "games": summary.games,
        "wins": summary.wins,
        "no_winner": summary.no_winner,
        "unfinished": summary.unfinished,
        "rates": [summary.rate(seat)._asdict() for seat in range(start.seats)],
        "lengths": dict(summary.lengths),
    }
    print(json.dumps(report))


def grade(args: Namespace) -> None:
    game, seed = find_game(args.game), chosen_seed(args)
    rules, bot = chosen_rules(game, args), chosen_bot(game, args.bot)
    start = game.new(rules, Seeded(seed).fork(0))
    names, seats = seat_names(game, start), range(start.seats)
    if args.seat not in seats:
        raise CommandError(f"--seat is {args.seat}, but the seats are 0 to {seats[-1]}.")
    _print_seats(seed, names, [args.bot if each == args.seat else "optimal" for each in seats])

    solve_ahead(game, start)
    with workers(args.jobs) as pool, progress_bar() as progress:
        result = dicegames.grade(
            game, bot, args.games, seed, rules, seat=args.seat, executor=pool, progress=progress
        )
    print(result)
    worst = [f"Game {number}, move {mistake(verdict, names)}" for number, verdict in result.worst]
    print_list("Worst mistakes, by what each took off the lead", worst)
    if not worst:
        return
    # A verdict holds only the state after its move, so play that game again to see the one before.
    number, verdict = result.worst[0]
    players = [bot if each == args.seat else bots.optimal(game) for each in seats]
    rng, ply = Seeded(seed).fork(number), verdict.move.state.ply
    record = Record(game, game.new(rules, rng))
    record = record.play(players, rng, until=lambda move: move.state.ply == ply)
    if record.moves[-1] == verdict.move:  # A bot with dice of its own may not get there again.
        print(f"\nBefore the first of them:\n\n{picture(game, record.undo().state, args.seat)}")


def _print_seats(seed: int | str, names: Sequence[str], typed: Sequence[str]) -> None:
    print_seed(seed)
    for seat, (who, bot) in enumerate(zip(names, typed, strict=True)):
        show(f"Seat {seat}: {who}, played by {bot}")
    sys.stdout.flush()
