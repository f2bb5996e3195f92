"""A duel at the terminal. You play red, and a bot plays blue."""

import sys
from secrets import randbelow

from dicegames import IllegalActionError, InvalidActionError, Record, Seeded, duel, render

Duel = Record[duel.State, duel.Action, duel.Event]
YOU = 0


def start(dice: Seeded) -> Duel:
    return Record(duel, duel.new(duel.Rules(), dice))


def try_move(record: Duel, text: str, dice: Seeded) -> Duel:
    if text == "resign":
        return record.resign(YOU)
    try:
        return record.submit(text, dice, seat=YOU, ply=record.state.ply)
    except InvalidActionError as error:  # The text is not an action of duel.
        print(render.explain(error.code))
    except IllegalActionError as error:  # It is an action, but not a legal one now.
        print(render.explain(error.reason))
    return record


def let_bot_move(record: Duel, dice: Seeded) -> Duel:
    return record.play([None, duel.heuristic], dice)


def print_events(record: Duel, since: int) -> None:
    for move in record.moves[since:]:
        for event in move.events:
            print(render.narrate(event, names=["Red", "Blue"], state=move.state))


def main(seed: int) -> None:
    dice = Seeded(seed)
    record = start(dice)
    while not record.state.over:
        print(f"\n{render.text(record.state, seat=YOU)}\n")
        choices = ", ".join(map(str, duel.legal_actions(record.state)))
        text = input(f"Your move ({choices}, resign): ").strip() or "roll"
        since = len(record.moves)
        record = let_bot_move(try_move(record, text, dice), dice)
        print_events(record, since)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else randbelow(10**9))
