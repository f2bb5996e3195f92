"""Games from `make_game`, and the worked rules for teams and scores, all at a small size."""

from crawl_rules import DungeonChooses, Points
from farkle import Farkle, farkle
from pig import pig
from shut_the_box import ShutTheBox, shut_the_box
from tower_rules import Clock, MovingLadders, Push, Teams

from dicegames import Memory, PerSeat, Referee, crawl, make_game, question, tower, variant


class FourTiles(ShutTheBox):
    """The box has four tiles."""

    tiles = Memory((1, 2, 3, 4), label="Open tiles")


class ThreeDice(Farkle):
    """The turn starts with three dice."""

    left = Memory(3, label="Dice left")


class Guess(Referee):
    """Each player has a secret die, and guesses the total. The nearest guess wins."""

    dice = PerSeat(0, label="Die", secret=True)
    guesses = PerSeat(0, label="Guess")

    def set_up(self):
        self.dice = [self.roll(3) for _ in range(self.seats)]

    def every_action(self):
        return range(2, 7)

    def act(self, action):
        self.guesses[self.seat] = action
        self.ask(self.sure, action)

    @question(True, False)
    def sure(self, answer, guess):
        """Will you add 1 to {guess}?"""
        self.guesses[self.seat] += answer
        if self.seat == self.seats - 1:
            self.end([-abs(guess - sum(self.dice)) for guess in self.guesses])
        self.pass_turn()


def on_a_small_board(rule, name, **options):
    game = variant(tower, rule, name=name)
    rules = game.Rules(board=tower.Board({2: 4, 5: 3}, size=6), sides=3, **options)
    return variant(tower, rule, name=name, rules=rules)


CELLAR = crawl.Rules(levels=1, life=2, monsters=1, traps=0, meat=0, hearts=0, empty=0)

pig_of_three = variant(pig, name="pig_of_three", rules=pig.Rules(players=3, goal=4))
box = variant(shut_the_box, FourTiles, name="box")
turn = variant(farkle, ThreeDice, name="turn", rules=farkle.Rules(enough=100))
guess = make_game(Guess, name="guess")
teams = on_a_small_board(Teams, "teams", players=4)
clock = on_a_small_board(Clock, "clock", throws=6)
ladders = on_a_small_board(MovingLadders, "ladders")
push = on_a_small_board(Push, "push")
points = variant(crawl, Points, name="points", payoff="score", rules=CELLAR)
chosen = variant(crawl, DungeonChooses, name="chosen", rules=CELLAR)

OPEN = [pig_of_three, box, turn, teams, clock, ladders, push, points, chosen]
SECRET = [guess]
GAMES = OPEN + SECRET
