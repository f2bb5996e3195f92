"""Moves, actions and states in the words of one language."""

from collections.abc import Sequence

import attrs
from table import PERSON, AnyMove, Table

from dicegames import Rolled, crawl, duel, render, tower


def rounds(moves: Sequence[AnyMove]) -> list[AnyMove]:
    """Join the two moves in which each side rolls one die, as in a fight or a showdown.

    The joined move has the seat of the first, the state of the second, and the events of both.
    """
    joined: list[AnyMove] = []
    for move in moves:
        if joined and getattr(joined[-1].state, "pending", None):
            first = joined[-1]
            joined[-1] = attrs.evolve(first, events=first.events + move.events, state=move.state)
        else:
            joined.append(move)
    return joined


class Narrator:
    """The words for one table. ``you`` is the word that marks the person's name."""

    def __init__(self, table: Table, lang: str, you: str) -> None:
        self.lang, self.phrases = lang, render.catalogue(lang)
        self.names = render.names(table.game, lang)[: table.record.state.seats]
        self.marked = list(self.names)
        self.marked[PERSON] += f" ({you})"

    def say(self, key: str, **fields: object) -> str:
        phrase = self.phrases[key]
        return phrase.format(**fields) if isinstance(phrase, str) else phrase(fields)

    def label(self, action: object, state: object) -> str:
        label = render.label(action, self.lang)
        if isinstance(action, duel.Pick) and isinstance(state, duel.State):
            return f"{label} ({self.say(f'piece.{state.cards[action.slot]}')})"
        return label

    def in_full(self, move: AnyMove) -> str:
        return " ".join(self.sentence(event, move) for event in move.events)

    def sentence(self, event: object, move: AnyMove) -> str:
        """Describe an event. For a card that was counted to, give the total of the dice too."""
        throw = move.events[0]
        if isinstance(event, duel.Took) and isinstance(throw, Rolled):
            who, card = self.names[event.seat], self.say(f"object.{event.card}")
            return self.say("picture.count", who=who, total=sum(throw.faces), object=card)
        return render.narrate(event, self.lang, names=self.names, state=move.state)

    def in_brief(self, move: AnyMove) -> str:
        """Give two sentences for each throw, and any death. Omit a walk if more came of it."""
        throws = sum(isinstance(event, Rolled) for event in move.events)
        events = tuple(event for event in move.events if not isinstance(event, tower.Moved))
        if len(events) > 1:
            told = 2 * max(throws, 1)
            deaths = (event for event in events[told:] if isinstance(event, duel.Died | crawl.Died))
            move = attrs.evolve(move, events=(*events[:told], *deaths))
        return self.in_full(move)

    def situation(self, state: duel.State | crawl.State) -> list[str]:
        """Describe what a choice depends on, in a line or two."""
        if isinstance(state, duel.State):
            players = zip(self.marked, state.players, strict=True)
            return [f"{name}: {self.duellist(player)}" for name, player in players]
        parts = [
            self.say("picture.level", level=state.level, levels=state.rules.levels),
            self.say("count.lives", number=state.life),
            f"{self.say('piece.meat')} ×{state.meat}",
            *self.key_and_door(state),
        ]
        trap = self.say("picture.due", status=self.say("status.trap"), who=self.names[PERSON])
        return [", ".join(parts), trap] if state.phase is crawl.Phase.TRAP else [", ".join(parts)]

    def duellist(self, player: duel.Player) -> str:
        if not player.life:
            return self.say("picture.dead")
        hearts = self.say("count.hearts", number=player.life)
        shields = [self.say("picture.shields", shields=player.shields)] if player.shields else []
        return ", ".join([hearts, *shields, *self.key_and_door(player)])

    def key_and_door(self, holder: duel.Player | crawl.State) -> list[str]:
        held = {"key": holder.has_key, "door": holder.has_door}
        return [self.say(f"piece.{piece}") for piece in held if held[piece]]
