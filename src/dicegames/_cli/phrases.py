"""What the command line itself says during a game, in each language."""

from typing import NamedTuple


class Phrases(NamedTuple):
    """Templates for `str.format`."""

    seed: str
    people: str
    bots: str
    help: str
    pick: str
    flip: str
    eat: str
    not_a_move: str
    moves: str
    nothing_to_undo: str
    undone: str
    nobody: str
    chances: str
    also: str
    too_large: str
    no_odds: str
    ahead: str
    standings: str
    play_on: str
    over: str
    saved: str
    moved: str


PHRASES = {
    "en": Phrases(
        seed="Seed: {}",
        people="People: {}.",
        bots="Bots: {}.",
        help="Type h for a hint, u to undo, q to quit.",
        pick="card number",
        flip="coin number",
        eat="e",
        not_a_move="That is not a move now.",
        moves="You can type: {}.",
        nothing_to_undo="There is nothing to undo.",
        undone="The move is taken back. The dice stay the same.",
        nobody="nobody",
        chances="Chances to win, with best play:",
        also=" (or {})",
        too_large="These rules are too large for exact odds.",
        no_odds="Exact odds cannot be worked out for this game.",
        ahead="Roll {total} ({chance:.0%}): cell {cells}",
        standings="Standings:",
        play_on="Play on for places? [y/N]",
        over="This game is already over.",
        saved="The game is saved. To go on: {}",
        moved="Something else has changed {}, so this game goes on in {}.",
    ),
    "ru": Phrases(
        seed="Код партии: {}",
        people="Люди: {}.",
        bots="Боты: {}.",
        help="Команды: «п» — подсказка, «о» — отменить ход, «в» — выйти.",
        pick="номер карты",
        flip="номер монеты",
        eat="с",
        not_a_move="Такой ход невозможен.",
        moves="Можно ввести: {}.",
        nothing_to_undo="Отменять нечего.",
        undone="Ход отменён. Кубики выпадут так же.",
        nobody="никто",
        chances="Шансы на победу при оптимальной игре:",
        also=" (или {})",
        too_large="При таких правилах точные шансы рассчитать не удастся.",
        no_odds="Для этой игры точные шансы рассчитать нельзя.",
        ahead="Бросок {total} ({chance:.0%}): клетка {cells}",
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
        "quit": "q quit exit в выход выйти \x1a",  # Ctrl-Z, the last, ends input on Windows.
        "yes": "y yes д да",
        "no": "n no н нет",
        "roll": "r б бросить",
        "eat": "e е c с съесть",
    }.items()
    for word in words.split()
}
