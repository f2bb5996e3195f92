"""What the command line itself says during a game, in each language."""

from typing import NamedTuple

from dicegames._cli.console import END_OF_INPUT


class Phrases(NamedTuple):
    """Templates for `str.format`, in English unless others are given."""

    seed: str = "Seed: {}"
    people: str = "People: {}."
    bots: str = "Bots: {}."
    help: str = "Type h for a hint, u to undo, q to quit."
    pick: str = "card number"
    flip: str = "coin number"
    eat: str = "e"
    yes: str = "yes"
    no: str = "no"
    not_a_move: str = "That is not a move now."
    moves: str = "You can type: {}."
    nothing_to_undo: str = "There is nothing to undo."
    undone: str = "The move is taken back. The dice stay the same."
    nobody: str = "nobody"
    chances: str = "Chances to win, with best play:"
    also: str = " (or {})"
    too_large: str = "These rules are too large for exact odds."
    no_odds: str = "Exact odds cannot be worked out for this game."
    ahead: str = "Roll {total} ({chance}): cell {cells}"
    standings: str = "Standings:"
    play_on: str = "Play on for places? [y/N]"
    over: str = "This game is already over."
    saved: str = "The game is saved. To go on: {}"
    moved: str = "Something else has changed {}, so this game goes on in {}."


PHRASES = {
    "en": Phrases(),
    "ru": Phrases(
        seed="Код партии: {}",
        people="Люди: {}.",
        bots="Боты: {}.",
        help="Команды: «п» — подсказка, «о» — отменить ход, «в» — выйти.",
        pick="номер карты",
        flip="номер монеты",
        eat="с",
        yes="да",
        no="нет",
        not_a_move="Такой ход невозможен.",
        moves="Можно ввести: {}.",
        nothing_to_undo="Отменять нечего.",
        undone="Ход отменён. Кубики выпадут так же.",
        nobody="никто",
        chances="Шансы на победу при оптимальной игре:",
        also=" (или {})",
        too_large="При таких правилах точные шансы рассчитать не удастся.",
        no_odds="Для этой игры точные шансы рассчитать нельзя.",
        ahead="Бросок {total} ({chance}): клетка {cells}",
        standings="Места:",
        play_on="Разыграть остальные места? [д/Н]",
        over="Эта игра уже окончена.",
        saved="Игра сохранена. Чтобы продолжить: {}",
        moved="Файл {} изменён извне, поэтому эта игра сохраняется в {}.",
    ),
}

# Either language is understood at any prompt, so nobody has to switch keyboards, and so
# are letters that look the same in both.
ANSWERS = {
    word: meaning
    for meaning, words in {
        "hint": "h hint ? п подсказка",
        "help": "help помощь",
        "undo": "u undo o о отмена отменить",
        "quit": f"q quit exit в выход выйти {END_OF_INPUT}",
        "yes": "y yes д да",
        "no": "n no н нет",
        "roll": "r б бросить",
        "eat": "e е c с съесть",
    }.items()
    for word in words.split()
}
