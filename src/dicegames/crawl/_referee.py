"""The rules of crawl, in the order in which a game uses them.

    Phase    What happens                           Next phase
    explore  flip a coin, or eat                    trap or fight, by the coin; otherwise explore
    trap     roll, or eat first                     explore
    fight    the traveller rolls, then the Dungeon  explore if the monster dies; otherwise fight

After a death, or at the end of the last level, the next phase is always over.
"""

from collections.abc import Sequence

from dicegames._core.shared import ROLL, Roll
from dicegames.crawl._events import (
    EAT,
    FLIPS,
    Ate,
    Died,
    Eat,
    Flip,
    Flipped,
    Healed,
    Hurt,
    LevelBegan,
    Slew,
    Tied,
    TrapFired,
    TrapMissed,
    Wasted,
)
from dicegames.crawl._layout import inner_slots
from dicegames.crawl._rules import Coin, Rules
from dicegames.crawl._state import Phase
from dicegames.crawl._working_copy import WorkingCopy

TRAVELLER, DUNGEON = 0, 1
POISON_UP_TO = 3  # Meat is poisoned if the roll is this number or lower.


class Referee(WorkingCopy):
    """The rules of crawl. A house rule is a subclass that overrides some of the methods.

    Pass the subclass to `~dicegames.variant`, which makes a new referee for each move.

    Attributes:
        rules: The rules in force. They can only be read.
        seat: The seat that makes this move, which is called the mover. It can only be read.
        to_move: The seat that makes the next move.
        winner: The seat that has won, or ``None``.
        over: Whether the game has ended.
        phase: The stage of the game, which decides what the next action does.
        pending: The number that the traveller rolled in a fight, kept until the Dungeon has rolled.
            Otherwise ``None``.
        level: The number of the level, counted from 1.
        life: The number of the traveller's lives.
        meat: How much meat the traveller holds.
        has_key: Whether the traveller has this level's key.
        has_door: Whether the traveller has this level's door.
    """

    __slots__ = ()

    def stock(self) -> list[Coin]:
        """Return the coins of a level as they lie before the shuffle."""
        meat, hearts = supplies(self.rules, self.life, self.meat)
        return (
            [Coin.KEY, Coin.DOOR]
            + [Coin.MONSTER] * self.rules.monsters
            + [Coin.TRAP] * self.rules.traps
            + [Coin.MEAT] * meat
            + [Coin.HEART] * hearts
            + [Coin.EMPTY] * self.rules.empty
        )

    def actions(self) -> Sequence[object]:
        """Allow the flips, or a roll at a trap or in a fight. Outside a fight, allow eating too."""
        actions: list[object] = [ROLL]
        if self.phase == "explore":
            locked = enclosed(self.rules, self.face_down)
            actions = [FLIPS[slot] for slot in self.face_down if slot not in locked]
        if self.meat and self.phase != "fight":
            actions.append(EAT)
        return actions

    def every_action(self) -> Sequence[object]:
        """Return every action that can ever be legal: a flip for each slot, roll, and eat."""
        slots = range(max(len(self.stock()), max(self.face_down, default=0) + 1))
        return [*map(Flip, slots), ROLL, EAT]

    def act(self, action: object) -> None:
        """Carry out a ``Flip``, a ``Roll`` or an ``Eat``."""
        if isinstance(action, Flip):
            self.flip(action.slot)
            return
        had_both = self.has_key and self.has_door
        if isinstance(action, Roll) and self.phase == "fight":
            self.fight(sum(self.throw()))
        elif isinstance(action, Roll) and self.phase == "trap":
            self.trap(sum(self.throw()))
        elif isinstance(action, Eat):
            self.eat(sum(self.throw()))
        else:
            super().act(action)
        # A house rule may have given the traveller the key or the door in this move.
        if not had_both:
            self.then(self.try_to_leave)

    def hide(self, seat: int | None) -> None:
        """Make a view: remove the faces of the coins, which neither seat may know."""
        self._forget_faces()

    def flip(self, slot: int) -> None:
        """Take a coin, with its effect. The key and the door together end the level."""
        had_both = self.has_key and self.has_door
        coin = self._lift(slot, self._reveal_taken(slot))
        self.tell(Flipped(slot, coin))
        self.apply(coin)
        # If a house rule gave the traveller both before this flip, the level does not end until
        # another key or door is flipped.
        if not had_both or coin in ("key", "door"):
            self.then(self.try_to_leave)

    def try_to_leave(self) -> None:
        """Leave the level, if the traveller has the key and the door."""
        if self.has_key and self.has_door and not self.over:
            self.leave_level()
            self.then(self.stay_on_level)

    def stay_on_level(self) -> None:
        """After ``leave_level``, keep the traveller where it has left them, until the next move."""
        self._tried_door = True

    def reveal(self, slot: int) -> Coin:
        """Return the face of a coin. In a view, which has no faces, draw one from the bag.

        An override may return any coin that is in the bag.
        """
        return self._face_lying_in(slot)

    def apply(self, coin: Coin) -> None:
        """Do what a coin does."""
        match coin:
            case "monster":
                self.phase = Phase.FIGHT
            case "meat":
                self.meat += 1
            case "trap":
                self.phase = Phase.TRAP
            case "heart":
                self.heal(coin)
            case "key":
                self.has_key = True
            case "door":
                self.has_door = True

    def eat(self, face: int) -> None:
        """Eat one meat: a rolled ``face`` of 1 to 3 costs a life, and a higher one gives a life."""
        self.meat -= 1
        poisoned = face <= POISON_UP_TO
        self.tell(Ate(poisoned))
        if poisoned:
            self.hurt()
        else:
            self.heal(Coin.MEAT)

    def trap(self, face: int) -> None:
        """Resolve a trap: a rolled ``face`` up to ``trap_up_to`` costs a life."""
        self.phase = Phase.EXPLORE
        if face <= self.rules.trap_up_to:
            self.tell(TrapFired())
            self.hurt()
        else:
            self.tell(TrapMissed())

    def fight(self, face: int) -> None:
        """Play one die of a round: first the traveller's, then the Dungeon's."""
        if self.pending is None:
            self.pending, self.to_move = face, DUNGEON
        else:
            traveller, self.pending, self.to_move = self.pending, None, TRAVELLER
            self.clash(traveller, face)

    def clash(self, traveller: int, dungeon: int) -> None:
        """Compare a round's two faces: the monster dies, the traveller is hurt, or they reroll."""
        if traveller == dungeon:
            self.tell(Tied())
        match round_winner(self.rules, traveller, dungeon):
            case "traveller":
                self.slay()
            case "dungeon":
                self.hurt()

    def slay(self) -> None:
        """Kill the monster, which ends the fight."""
        self.phase = Phase.EXPLORE
        self.tell(Slew())

    def hurt(self) -> None:
        """Take a life from a living traveller, while the game runs."""
        if not self.life or self.over:
            return
        self.life -= 1
        self.tell(Hurt(self.life))
        if not self.life:
            self.die()

    def heal(self, coin: Coin) -> None:
        """Give a living traveller a life for ``coin``. At ``max_life``, the coin is wasted."""
        if not self.life:
            return
        if self.life < self.rules.max_life:
            self.life += 1
            self.tell(Healed(self.life))
        else:
            self.tell(Wasted(coin))

    def die(self) -> None:
        """Let the traveller die, so that the Dungeon wins."""
        if self.over:
            return
        self.life = 0
        self.tell(Died())
        self.win(DUNGEON)
        self.end()

    def leave_level(self) -> None:
        """Deal the next level. After the last one, the traveller wins."""
        if self.over:
            return
        if self.level == self.rules.levels:
            self.win(TRAVELLER)
            self.end()
            return
        self.level += 1
        self.has_key = self.has_door = False
        self.phase, self.pending, self.to_move = Phase.EXPLORE, None, TRAVELLER
        coins = self.stock()
        self._deal(coins)
        self.tell(LevelBegan(self.level, len(coins)))

    def resign(self, seat: int) -> None:
        """Let a seat resign, so that the other wins.

        Args:
            seat: The seat that resigns. It need not be the seat to move.

        Example:
            >>> from dicegames import Seeded, crawl, variant
            >>> class NoWinner(crawl.Referee):
            ...     def resign(self, seat):
            ...         self.end()
            >>> game = variant(crawl, NoWinner, name="no winner")
            >>> game.resign(game.new(None, Seeded(7)), 0)[1]
            (Resigned(seat=0), Ended(winner=None))
        """
        if self.winner is None:
            self.win(1 - seat)
        self.end()

    def _conclude(self) -> None:
        """After every move, try the door again if nothing is left to wait for.

        A house rule may keep a traveller with the key and the door on the level: with a fight or a
        trap, or by not leaving. The traveller also waits while another key or door lies face down.
        """
        may_leave = self.has_key and self.has_door and not self._tried_door
        if may_leave and self.phase == "explore" and not (self._bag.key or self._bag.door):
            self.try_to_leave()


# These rules need no state. They are functions, so that the odds can use them too.


def supplies(rules: Rules, life: int, meat_held: int) -> tuple[int, int]:
    """Return how many meat coins and hearts a new level has.

    Without ``refill``, each meat that the traveller holds and each life above the starting number
    is one coin fewer on the table.
    """
    if rules.refill:
        return rules.meat, rules.hearts
    hearts_held = max(life - rules.life, 0)
    return max(rules.meat - meat_held, 0), max(rules.hearts - hearts_held, 0)


def enclosed(rules: Rules, face_down: Sequence[int]) -> set[int]:
    """Return the slots that the ordered layout forbids: those with a coin on all four sides."""
    if rules.layout == "chaotic" or not face_down:
        return set()
    coins = set(face_down)
    return {slot for slot, sides in inner_slots(rules.columns, face_down[-1]) if sides <= coins}


def round_winner(rules: Rules, traveller: int, dungeon: int) -> str:
    """Return who wins a round with these faces: "traveller", "dungeon" or "reroll"."""
    if traveller == dungeon:
        return rules.ties
    return "traveller" if traveller > dungeon else "dungeon"
