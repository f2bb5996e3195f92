"""The games in Russian.

A name is singular, of any gender, and cannot be declined. So it stands only in the nominative, its
verbs are in the present tense, and no adjective or pronoun refers to it.
"""

from functools import partial

from dicegames.render._phrases import Catalogue, Fields, halves


def _count(one: str, few: str, many: str, fields: Fields) -> str:
    number = fields["number"]
    last = 0 if 11 <= number % 100 <= 14 else number % 10
    return f"{number} {one if last == 1 else few if 2 <= last <= 4 else many}"


def _hearts(fields: Fields) -> str:
    life = fields["number"]
    if life % 2:
        return "полсердца" if life == 1 else f"{halves(life)} сердца"
    return _count("сердце", "сердца", "сердец", {"number": life // 2})


RUSSIAN: Catalogue = {
    "title.tower": "Башня удачи",
    "title.duel": "Турнир в подземелье",
    "title.crawl": "Путник и подземелье",
    "seat.tower.0": "Осьминог",
    "seat.tower.1": "Лиса",
    "seat.tower.2": "Черепаха",
    "seat.tower.3": "Орёл",
    "seat.duel.0": "Красный",
    "seat.duel.1": "Синий",
    "seat.crawl.0": "Путник",
    "seat.crawl.1": "Подземелье",
    "seat.other": "Игрок {number}",
    # A piece in the nominative, and in the accusative.
    "piece.key": "ключ",
    "piece.door": "дверь",
    "piece.book": "книга",
    "piece.heart": "сердце",
    "piece.meat": "мясо",
    "piece.skull": "череп",
    "piece.potion": "зелье",
    "piece.monster": "монстр",
    "piece.trap": "ловушка",
    "piece.empty": "пусто",
    "piece.other": "{piece}",
    "object.key": "ключ",
    "object.door": "дверь",
    "object.book": "книгу",
    "object.heart": "сердце",
    "object.meat": "мясо",
    "object.skull": "череп",
    "object.potion": "зелье",
    "object.monster": "монстра",
    "object.trap": "ловушку",
    "object.empty": "монету",
    "object.other": "«{piece}»",
    # Parts of sentences.
    "count.cells": partial(_count, "клетку", "клетки", "клеток"),
    "count.coins": partial(_count, "монета", "монеты", "монет"),
    "count.lives": partial(_count, "жизнь", "жизни", "жизней"),
    "count.hearts": _hearts,
    "word.and": "и",
    "word.yes": "да",
    "word.no": "нет",
    # Actions.
    "dicegames.Roll": "Бросить",
    "dicegames.Answer": "{topic}: {answer}",
    "duel.Pick": "Взять карту {slot}",
    "crawl.Flip": "Перевернуть монету {slot}",
    "crawl.Eat": "Съесть мясо",
    # Events.
    "dicegames.Rolled": "{who} выбрасывает {dice}.",
    "dicegames.Answered": "{who} выбирает: {answer}.",
    "dicegames.Answered.secret": "{who} делает тайный выбор.",
    "dicegames.Won": "{who} побеждает!",
    "dicegames.Ended": "Игра окончена.",
    "dicegames.Ended.nobody": "Игра окончена, победителя нет.",
    "dicegames.Ended.draw": "Ничья: побеждает дружба.",
    "dicegames.Ended.both_dead": "Оба погибают, победителя нет.",
    "tower.Moved": "{who} проходит {cells}: с {start} на {end}.",
    "tower.Moved.bounce": "{who} отскакивает от вершины на клетку {end}.",
    "tower.Stayed": "Перебор: {who} остаётся на клетке {cell}.",
    "tower.Climbed": "{who} поднимается по лестнице с клетки {start} на клетку {end}.",
    "tower.Fell": "{who} проваливается в яму и падает с клетки {start} на клетку {end}.",
    "tower.Finished": "{who} достигает вершины и занимает {place}-е место.",
    "tower.Finished.1": "{who} достигает вершины и занимает первое место.",
    "tower.Finished.2": "{who} достигает вершины и занимает второе место.",
    "tower.Finished.3": "{who} достигает вершины и занимает третье место.",
    "tower.Finished.4": "{who} достигает вершины и занимает четвёртое место.",
    "duel.Tied": "Выпало поровну.",
    "duel.WonLot": "{who} выигрывает жребий и начинает игру.",
    "duel.Took": "{who} берёт {object}.",
    "duel.Hurt": "{who} получает рану: остаётся {hearts}.",
    "duel.Hurt.last": "{who} теряет последнюю половину сердца.",
    "duel.Healed": "{who} восстанавливает полсердца: теперь {hearts}.",
    "duel.Shielded": "{who} теряет щит и избегает раны.",
    "duel.Wasted": "{who} тратит {object} впустую.",
    "duel.Wasted.meat": "{who} тратит мясо впустую: здоровье и так полное.",
    "duel.Wasted.book": "{who} открывает книгу зря: на столе нет карт.",
    "duel.Died": "{who} погибает.",
    "duel.Inherited": "{who} получает в наследство {object}.",
    "duel.ShowdownBegan": "Ключ и дверь в разных руках: начинается решающий поединок.",
    "crawl.Flipped": "{who} переворачивает монету {slot} и находит {object}.",
    "crawl.Flipped.empty": "{who} переворачивает монету {slot} и ничего не находит.",
    "crawl.Flipped.monster": "{who} переворачивает монету {slot} и натыкается на монстра.",
    "crawl.Flipped.trap": "{who} переворачивает монету {slot} и натыкается на ловушку.",
    "crawl.Ate": "{who} съедает мясо — оно свежее.",
    "crawl.Ate.poisoned": "{who} съедает мясо — оно отравлено.",
    "crawl.TrapFired": "Ловушка срабатывает!",
    "crawl.TrapMissed": "Ловушка не срабатывает.",
    "crawl.Tied": "Выпало поровну.",
    "crawl.Slew": "{who} убивает монстра.",
    "crawl.Hurt": "{who} получает рану: остаётся {lives}.",
    "crawl.Hurt.last": "{who} теряет последнюю жизнь.",
    "crawl.Healed": "{who} получает жизнь: теперь их {life}.",
    "crawl.Wasted": "{who} тратит {object} впустую: здоровье и так полное.",
    "crawl.Died": "{who} погибает.",
    "crawl.LevelBegan": "Начинается уровень {level}: на столе {coins}.",
    # Why an action is refused.
    "reason.over": "Игра окончена.",
    "reason.stale": "Игра уже ушла вперёд. Посмотрите на стол и выберите снова.",
    "reason.not_your_turn": "Сейчас не ваш ход.",
    "reason.roll_due": "Сейчас нужно сделать бросок.",
    "reason.pick_due": "У вас книга: выберите карту.",
    "reason.flip_due": "Бросать пока незачем. Переверните монету.",
    "reason.in_fight": "Во время боя этого делать нельзя.",
    "reason.empty_slot": "На этом месте ничего нет.",
    "reason.enclosed": "Эта монета зажата. Выберите ту, у которой свободен край.",
    "reason.no_meat": "У вас нет мяса.",
    "reason.answer_due": "Выберите один из ответов на вопрос.",
    "reason.no_question": "Этот вопрос сейчас не задан.",
    "reason.not_allowed": "Сейчас правила этого не позволяют.",
    # The words in a picture.
    "picture.cell": "клетка {cell}",
    "picture.place": "{place}-е место",
    "picture.ladder": "Лестница с {start} на {end}",
    "picture.pit": "Яма с {start} на {end}",
    "picture.hearts": "сердца: {hearts}",
    "picture.dead": "вне игры",
    "picture.shields": "щиты: {shields}",
    "picture.took": "карты: {cards}",
    "picture.count": "{who} считает до {total} и берёт {object}.",
    "picture.level": "Уровень {level}/{levels}",
    "picture.life": "жизни {life}/{max_life}",
    "picture.face_down": "Ещё скрыто",
    "picture.due": "{status}: бросает {who}",
    "picture.pending": "{status}: {who} выбрасывает {face}",
    # What a picture says is going on.
    "status.move": "Ходит {who}",
    "status.question": "Отвечает {who}",
    "status.lot": "Кто выбросит больше, тот ходит первым",
    "status.turn": "Бросает {who}: сумма укажет карту",
    "status.book": "Книга позволяет взять любую карту",
    "status.showdown": "Решающий поединок",
    "status.find_both": "Найдите ключ и дверь",
    "status.find_key": "Найдите ключ",
    "status.find_door": "Найдите дверь",
    "status.trap": "Ловушка",
    "status.fight": "Бой",
    "status.won": "Побеждает {who}",
    "status.nobody": "Победителя нет",
    "status.draw": "Ничья: побеждает дружба",
    "status.both_dead": "Оба погибают: победителя нет",
}
