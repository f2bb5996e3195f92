"""What the command line itself says during a game, in each language."""

from typing import NamedTuple

from dicegames._cli.console import END_OF_INPUT


class Phrases(NamedTuple):
    """Templates for `str.format`, in English unless others are given."""

    seed: str = "Seed: {}"
    people: str = "People: {}."
    bots: str = "Bots: {}."
    help: str = "Type h for a hint, u to undo, q to quit. You can also type help or resign."
    goal: str = "Goal: {}"
    hard: str = (
        "This game is hard: even with best play, the traveller wins only {} of games. For a fair "
        "match, add --preset even."
    )
    house_rules: str = "House rules"
    options: str = "Options, for --rule NAME=VALUE"
    presets: str = "Presets, for --preset NAME"
    classic: str = (
        "The board of Chutes and Ladders. You start off the board, and must land exactly."
    )
    even: str = "A fair match. The traveller starts with 6 lives, and wins a tie."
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
    scores: str = "Mean scores, with best play:"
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
        help="Команды: «п» — подсказка, «о» — отменить ход, «в» — выйти, «помощь», «сдаться».",
        goal="Цель: {}",
        hard="Это трудная игра: даже при лучшей игре Путник побеждает лишь в {} партий. Чтобы "
        "шансы были равны, добавьте --preset even.",
        house_rules="Домашние правила",
        options="Настройки для --rule ИМЯ=ЗНАЧЕНИЕ",
        presets="Готовые наборы для --preset ИМЯ",
        classic="Поле игры Chutes and Ladders. Старт вне поля, на вершину нужен точный бросок.",
        even="Равные шансы. У Путника в начале 6 жизней, и при равенстве в бою побеждает он.",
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
        scores="Средний счёт при оптимальной игре:",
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

# The options of the built-in games. In English, each has its own help.
OPTIONS_IN_RUSSIAN = {
    "players": "Число игроков.",
    "start": "Клетка старта. 0 — вне поля.",
    "overshoot": "Если выпало больше, чем нужно: финишировать, стоять или идти назад.",
    "sides": "Число граней кубика.",
    "dice": "Число кубиков.",
    "extra_roll": "Даёт ли высшая грань или дубль ещё один бросок.",
    "chain": "Продолжается ли путь, если переход кончается в начале другого.",
    "play_on": "Продолжается ли игра после победы.",
    "skulls": "Число черепов.",
    "potions": "Число зелий.",
    "meat": "Сколько мяса на столе.",
    "hearts": "Сколько сердец на столе.",
    "books": "Число книг.",
    "life": "Начальное число жизней.",
    "duel.life": "Начальный запас жизни, в половинах сердца.",
    "survivor_wins": "Побеждает ли выживший сразу после гибели соперника.",
    "late_showdown": "Откладывается ли поединок до конца карт.",
    "levels": "Число уровней.",
    "max_life": "Наибольшее число жизней.",
    "monsters": "Число монстров на уровне.",
    "traps": "Число ловушек на уровне.",
    "empty": "Число пустых монет на уровне.",
    "layout": "Раскладка: рядами или россыпью, где можно брать любую монету.",
    "columns": "Число монет в ряду.",
    "trap_up_to": "Наибольшая грань, при которой срабатывает ловушка.",
    "ties": "Что при равенстве в бою: переброс, победа Путника или Подземелья.",
    "refill": "Лежат ли на каждом уровне все монеты.",
}

# Every prompt accepts both languages, so nobody has to switch keyboards. It also accepts the Latin
# letters that look like the Russian ones: "o" and "c".
ANSWERS = {
    word: meaning
    for meaning, words in {
        "hint": "h hint ? п подсказка",
        "help": "help помощь",
        "undo": "u undo o о отмена отменить",
        "quit": f"q quit exit в выход выйти {END_OF_INPUT}",
        "resign": "resign сдаться сдаюсь",
        "yes": "y yes д да",
        "no": "n no н нет",
        "roll": "r б бросить",
        "eat": "e е c с съесть",
    }.items()
    for word in words.split()
}
