"""A game at the keyboard."""

from contextlib import suppress

import attrs

from dicegames import (
    DiceGamesError,
    IllegalActionError,
    InvalidActionError,
    Record,
    Rng,
    bots,
    dumps,
    render,
    tower,
)
from dicegames._cli.chances import Hints
from dicegames._cli.console import show
from dicegames._cli.files import SaveFile
from dicegames._cli.games import AnyRecord, heuristic_of, picture, seat_names, told, traits_of
from dicegames._cli.phrases import PHRASES
from dicegames._cli.prompts import Menu, ask, command
from dicegames._cli.replaying import replayed


class Session:
    """People hold the first seats, and bots the rest."""

    def __init__(
        self, record: AnyRecord, rng: Rng, humans: int, lang: str, file: SaveFile | None
    ) -> None:
        self.record, self.rng, self.humans, self.lang, self.file = record, rng, humans, lang, file
        self.game, self.say = record.game, PHRASES[lang]
        self.names = seat_names(self.game, record.state, lang)
        self.bot = heuristic_of(self.game) or bots.random
        self.hints = Hints(self.game, self.names, lang)

    def run(self) -> None:
        """Play until the game ends, or the people leave."""
        people, others = self.names[: self.humans], self.names[self.humans :]
        print(self.say.people.format(", ".join(people)), end=" " if others else "\n")
        if others:
            print(self.say.bots.format(", ".join(others)))
        print(self.say.over if self.record.state.over else self.say.help)
        if self.record.state.over:  # Otherwise the last move's words give the result.
            self._draw(seat=0)
        self._advance(self.record)
        while self._after_the_end() if self.record.state.over else self._turn():
            pass

    def keep(self, record: AnyRecord) -> None:
        """Save a record, and make it the game."""
        if self.file:
            name = self.file.name
            self.file.write(dumps(record))
            if self.file.name != name:
                show(self.say.moved.format(name, self.file.name))
        self.record = record

    def _draw(self, seat: int) -> None:
        print(f"\n{picture(self.game, self.record.state, seat, self.lang)}\n")

    def _advance(self, record: AnyRecord) -> None:
        """Let the bots reply, save, and only then tell: leaving cannot take back a bad roll."""
        players = [None if seat < self.humans else self.bot for seat in range(len(self.names))]
        record = record.play(players, self.rng)
        moves = record.moves[len(self.record.moves) :]
        self.keep(record)
        for move in moves:
            show(*told(move, self.names, self.lang))

    def _turn(self) -> bool:
        """Ask until the game changes. Return whether the people want to go on."""
        state = self.record.state
        self._draw(state.to_move)
        menu = Menu(self.game.legal_actions(state), traits_of(state).slot_verb, self.lang)
        while (typed := ask(f"{self.names[state.to_move]} ({menu.text})>")) is not None:
            match None if menu.offers(typed) else command(typed):
                case "quit":
                    break
                case "hint":
                    self.hints.give(state)
                case "help":
                    print(self.say.help)
                case "undo":
                    if self._undo():
                        return True
                case _:
                    if self._submit(typed, menu):
                        return True
        return False

    def _submit(self, typed: str, menu: Menu) -> bool:
        """Make a move, or say why not. Return whether it was made."""
        try:
            record = self.record.submit(menu.action_text(typed), self.rng)
        except IllegalActionError as error:
            refusal = render.explain(error.reason, self.lang)
        except InvalidActionError:
            refusal = self.say.not_a_move
        else:
            self._advance(record)
            return True
        show(f"{refusal} {self.say.moves.format(', '.join(menu.answers))}", self.say.help)
        return False

    def _undo(self) -> bool:
        """Take back the last move of a person, and the bots' moves since."""
        for count, move in enumerate(reversed(self.record.moves), 1):
            if move.seat < self.humans:
                self.keep(self.record.undo(count))
                print(self.say.undone)
                return True
        print(self.say.nothing_to_undo)
        return False

    def _after_the_end(self) -> bool:
        """In a race, give the standings and offer to play on. Return whether the game goes on."""
        state = self.record.state
        # A variant may be won in another way than by reaching the top, and then has no places.
        if not isinstance(state, tower.State) or state.finished[:1] != (state.winner,):
            return False
        print(f"\n{self.say.standings}")
        place = 1
        for seats in tower.standings(state):
            print(f"{place}. {', '.join(self.names[seat] for seat in seats)}")
            place += len(seats)
        reopened = _reopened(self.record)
        while not reopened.state.over:
            typed = ask(self.say.play_on)
            match command(typed) if typed != "" else "no":
                case "yes":
                    self.record = reopened
                    self._advance(reopened)
                    return True
                case "undo" if self._undo():
                    return True
                case "no" | "quit":
                    break
        return False


def _reopened(won: AnyRecord) -> AnyRecord:
    """Replay a race under ``play_on``, so that the save and undo keep its history.

    It stays over if everyone has finished, or a variant does not play on.
    """
    start = won.start
    assert isinstance(start, tower.State)
    with suppress(DiceGamesError):
        if start.over:
            return Record(won.game, tower.play_on(start))
        return replayed(won, rules=attrs.evolve(start.rules, play_on=True))
    return won
