"""A game at the keyboard."""

import re
from contextlib import suppress

import attrs

import dicegames
from dicegames import Answer, Ended, Record, Roll, Seeded, Won, bots, crawl, render, tower
from dicegames._cli.console import ask, show
from dicegames._cli.files import SaveFile
from dicegames._cli.games import AnyRecord, heuristic_of
from dicegames._cli.narrator import Narrator
from dicegames._cli.phrases import ANSWERS
from dicegames._cli.resuming import KeptDice, Settings, replayed
from dicegames._cli.teaching import show_opening, show_rules
from dicegames._frontend import dumps_for_terminal, root_of

_MOST_IN_MENU = 8


class Session:
    """One game at the keyboard. People have the first seats, and bots have the rest."""

    def __init__(self, record: AnyRecord, settings: Settings, file: SaveFile | None) -> None:
        self.record, self.game, self.file = record, record.game, file
        self.seed, self.humans, self.lang = self.settings = settings
        self.dice = KeptDice(record, Seeded(self.seed))
        self.narrator = Narrator(self.game, record.state.seats, self.lang)
        self.names, self.say = self.narrator.names, self.narrator.say
        bot = heuristic_of(self.game) or bots.random
        self.players = [None if seat < self.humans else bot for seat in range(len(self.names))]

    def run(self) -> None:
        """Play until the game ends, or the people leave."""
        self.narrator.show_seed(self.seed)
        people, others = self.names[: self.humans], self.names[self.humans :]
        print(self.say.people.format(", ".join(people)), end=" " if others else "\n")
        if others:
            print(self.say.bots.format(", ".join(others)))
        if not self.record.state.over:
            show_opening(self.game, self.record.state.rules, self.lang)
        print(self.say.over if self.record.state.over else self.say.help)
        self._advance(self.record)
        while True:
            state = self.record.state
            print()
            self.narrator.draw(state, 0 if state.over else state.to_move)
            print()
            if not (self._after_the_end() if state.over else self._turn()):
                return

    def keep(self, record: AnyRecord) -> None:
        """Save a record, and make it the current one."""
        if self.file:
            name = self.file.name
            self.file.write(dumps_for_terminal(record, self.settings._asdict()))
            if self.file.name != name:
                show(self.say.moved.format(name, self.file.name))
        self.record = record

    def _advance(self, record: AnyRecord) -> None:
        """Let the bots move, save the game, and then print the moves.

        Saving comes first, so that a player cannot undo a bad roll by quitting after seeing it.
        """
        record = record.play(self.players, self.dice)
        moves = record.moves[len(self.record.moves) :]
        self.keep(record)
        traits = self.narrator.traits
        for move in moves:
            events = move.events
            # Except in a race, the last picture announces the result, so leave it out here.
            if move.state.over and traits.has_picture and not traits.race:
                events = tuple(e for e in events if not isinstance(e, Won) and e != Ended(None))
            self.narrator.tell(attrs.evolve(move, events=events))

    def _turn(self) -> bool:
        """Read commands until one changes the game. Return False if the people quit."""
        state = self.record.state
        actions = self.game.legal_actions(state)
        menu = dict(map(self._entry, actions))
        entries = list(dict.fromkeys(menu.values()))
        if len(entries) > _MOST_IN_MENU:
            entries[_MOST_IN_MENU - 1 :] = ["..."]
        # The text of a legal action or answer is never taken for a command.
        texts = self._texts(actions)
        question = getattr(state, "question", None) if type(actions[0]) is Answer else None
        asked = question and question.name
        while True:
            prompt = f"{self.names[state.to_move]} ({'; '.join(entries)})>"
            typed = ask(prompt, secret=bool(question and question.secret))
            offered = texts.get(typed.casefold())
            match None if offered else ANSWERS.get(typed.casefold()):
                case "quit":
                    return False
                case "hint":
                    self.narrator.hint(state)
                case "help":
                    show_rules(self.game, state.rules, self.lang)
                    print(self.say.help)
                case "resign" if hasattr(root_of(self.game), "resign"):
                    self._advance(self.record.resign(state.to_move))
                    return True
                case "undo":
                    if self._undo():
                        return True
                case _:
                    refusal = self._submit(offered or self._action_text(typed, asked))
                    if refusal is None:
                        return True
                    show(f"{refusal} {self.say.moves.format(', '.join(menu))}", self.say.help)

    def _texts(self, actions: tuple[object, ...]) -> dict[str, str]:
        """Map each word that a person may type, in lower case, to the text of a legal action."""
        answers = [each for each in actions if type(each) is Answer]
        # The picture may translate an answer, so that word is accepted too.
        words = {render.label(each, self.lang).partition(": ")[2]: str(each) for each in answers}
        words |= {str(each): str(each) for each in actions}
        words |= {self._entry(each)[0]: str(each) for each in answers}
        return {word.casefold(): text for word, text in words.items()}

    def _entry(self, action: object) -> tuple[str, str]:
        """Return the shortest answer for an action, and what the prompt shows for it."""
        if isinstance(action, Answer):
            value = action.value
            word = (self.say.no, self.say.yes)[value] if isinstance(value, bool) else str(value)
            return word, word
        verb, _, slot = str(action).partition(":")
        if verb == self.narrator.traits.slot_verb and slot.isdecimal():
            return slot, getattr(self.say, verb)
        if isinstance(action, Roll | crawl.Eat):
            answer = "Enter" if isinstance(action, Roll) else self.say.eat
            return answer, f"{answer}: {render.label(action, self.lang).lower()}"
        return str(action), str(action)

    def _action_text(self, typed: str, question: str | None) -> str:
        """Return the text of the action that a short answer means, legal or not."""
        if question:
            meaning = {"yes": True, "no": False}.get(ANSWERS.get(typed.casefold(), ""), typed)
            return f"{question}:{meaning}"
        slot = re.fullmatch(r"(?:(?:pick|flip)[\s:]*)?([0-9]{1,9})", typed.casefold())
        if slot and (verb := self.narrator.traits.slot_verb):
            return f"{verb}:{int(slot[1])}"
        return ANSWERS.get(typed.casefold()) or ":".join(typed.split()) or "roll"

    def _submit(self, text: str) -> str | None:
        """Make a move, or return why not."""
        state = self.record.state
        try:
            record = self.record.submit(text, self.dice, seat=state.to_move, ply=state.ply)
        except dicegames.IllegalActionError as error:
            return render.explain(error.reason, self.lang)
        except dicegames.InvalidActionError:
            asked = getattr(state, "question", None)
            return render.explain("answer_due", self.lang) if asked else self.say.not_a_move
        self._advance(record)
        return None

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
        if not (isinstance(state, tower.State) and state.winners):
            return False
        if state.finished[:1] != state.winners:  # A variant was won without reaching the top.
            return False
        print(self.say.standings)
        place = 1
        for seats in tower.standings(state):
            print(f"{place}. {', '.join(self.names[seat] for seat in seats)}")
            place += len(seats)
        reopened = _reopened(self.record)
        while not reopened.state.over:
            match ANSWERS.get(ask(self.say.play_on).casefold() or "no"):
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
    with suppress(dicegames.DiceGamesError):
        if start.over:
            return Record(won.game, tower.play_on(attrs.evolve(start, variant=None)))
        rules = attrs.evolve(start.rules, play_on=True)
        return replayed(won, attrs.evolve(start, rules=rules))
    return won
