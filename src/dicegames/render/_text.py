"""States as lines of text.

Every emoji here is a single code point that terminals draw two columns wide. Those that need a
variation selector, such as the pit and the red heart, are drawn at either width and are left out.
"""

from collections.abc import Sequence
from unicodedata import category, east_asian_width

from dicegames import crawl, duel, tower
from dicegames._frontend import winners_of
from dicegames.render._checks import S
from dicegames.render._phrases import halves
from dicegames.render._scene import (
    CrawlScene,
    DuelScene,
    OwnScene,
    Scene,
    TowerScene,
    clipped,
    tally,
)

_EMOJI = {
    "key": "🔑",
    "door": "🚪",
    "book": "📖",
    "heart": "💖",
    "meat": "🍖",
    "skull": "💀",
    "potion": "🧪",
    "monster": "👹",
    "trap": "💥",
    "empty": "⚪",
}
_OWN_CARD, _OWN_COIN = "🎴", "⭐"
_LONGEST_PIECE = 12
_MOST_TAKEN = 12


def draw_tower(scene: TowerScene) -> list[str]:
    view, board, tokens = scene.view, scene.view.rules.board, tower.TOKENS
    digits = len(str(board.size))
    marks = {cell: "👣" for _, way in scene.walks() for cell in way}
    marks |= {view.rules.start: "🚪", board.size: "🏰"}
    marks |= {start: f"{'v^'[end > start]}{end}" for start, end in scene.jumps().items()}
    rows = [[""] * min(board.width, board.size) for _ in range(board.rows)]
    room = max(8, 2 * digits + 2)
    for cell in range(1, board.size + 1):
        here = "".join(tokens[seat].emoji for seat in scene.tokens_on(cell))
        number = f"{cell:>{digits}}"
        shown = number + (here or marks.get(cell, ""))
        row, column = board.position(cell)
        fits = _width(shown) <= room
        rows[-1 - row][column] = shown if fits else f"{number}{here[0]}+{len(here) - 1}"

    seats = [
        [_mark(scene, seat), f"{tokens[seat].emoji} {name}", scene.whereabouts(seat)]
        for seat, name in enumerate(scene.names)
    ]
    track = ["".join(_pad(cell, room) for cell in row) for row in rows]
    return [*track, "", *_table(seats), *_footer(scene, scene.news, "")]


def draw_duel(scene: DuelScene) -> list[str]:
    view, took, news = scene.view, scene.took(), scene.news
    # Before each card, show its slot for a pick, or the totals of a throw that reach it.
    ways = {slot: ",".join(map(str, totals)) for slot, totals in scene.totals().items()}
    filled = (slot for slot, card in enumerate(view.cards) if card)
    ways |= {slot: f"[{slot}]" for slot in scene.numbered(filled)}
    faces = [_card(scene, card) if card else "." for card in view.cards]
    if took:
        faces[took.slot] = f"({_card(scene, took.card)})"
    if took and (count := scene.count(took)):
        card, total = scene.language.piece_as_object(took.card), count[took.slot][-1]
        news = scene.say("picture.count", who=scene.names[took.seat], total=total, object=card)

    columns = scene.columns()
    cards = faces[:]
    for column in range(min(columns, len(cards))):
        slots = range(column, len(cards), columns)
        way_room = max(2, *(len(ways.get(slot, "")) for slot in slots))
        face_room = max(10, *(_width(faces[slot]) for slot in slots))
        for slot in slots:
            cards[slot] = f"{ways.get(slot, ''):>{way_room}} {_pad(faces[slot], face_room)}"

    red, blue = _table([_player(scene, seat) for seat in (0, 1)])
    status = _status(scene, scene.doing(), view.pending)
    return [blue, "", *_grid(cards, columns), "", red, *_footer(scene, news, status)]


def _card(scene: DuelScene, card: duel.Card) -> str:
    return f"{_EMOJI.get(card, _OWN_CARD)} {clipped(scene.piece(card), _LONGEST_PIECE)}"


def _player(scene: DuelScene, seat: int) -> list[str]:
    player = scene.view.players[seat]
    taken = "".join(_EMOJI.get(card, _OWN_CARD) for card in player.taken[-_MOST_TAKEN:])
    if len(player.taken) > _MOST_TAKEN:
        taken = f"{tally(len(player.taken) - _MOST_TAKEN)}…{taken}"
    return [
        _mark(scene, seat),
        f"{'🔴🔵'[seat]} {scene.names[seat]}",
        scene.say("picture.hearts" if player.life else "picture.dead", hearts=halves(player.life)),
        scene.say("picture.shields", shields=tally(player.shields)),
        _held(scene, player),
        scene.say("picture.took", cards=taken) if taken else "",
    ]


def draw_crawl(scene: CrawlScene) -> list[str]:
    view, size = scene.view, scene.size()
    digits = len(str(size - 1))
    shown = {slot: f" {_EMOJI.get(coin, _OWN_COIN)}" for slot, coin in scene.found().items()}
    shown |= dict.fromkeys(view.face_down, f" {'#' * digits}")
    shown |= {slot: f"[{slot:>{digits}}]" for slot in scene.numbered(view.face_down)}
    coins = [_pad(shown.get(slot, f" {'.':>{digits}}"), digits + 2) for slot in range(size)]
    life = scene.say("picture.life", life=view.life, max_life=view.rules.max_life)
    traveller = [
        scene.say("picture.level", level=view.level, levels=view.rules.levels),
        f"{_EMOJI['heart']} {life}",
        f"{_EMOJI['meat']} {scene.say('piece.meat')} {tally(view.meat)}",
        _held(scene, view),
    ]
    quiet = view.phase is crawl.Phase.EXPLORE and not view.over
    status = "" if quiet else _status(scene, view.phase, view.pending)
    grid = _grid(coins, view.rules.columns)
    return [*_table([traveller]), "", *grid, *_footer(scene, scene.news, status)]


def draw_own(scene: OwnScene) -> list[str]:
    marks = ["", *(_mark(scene, seat) for seat in range(scene.view.seats))]
    rows = [[mark, *row] for mark, row in zip(marks, scene.table(), strict=True) if any(row)]
    return [*_table(rows), *_footer(scene, scene.news, scene.status("move") * scene.view.over)]


def _mark(scene: Scene[S], seat: int) -> str:
    return "*" if seat in winners_of(scene.view) else ">" if scene.is_due(seat) else " "


def _held(scene: Scene[S], holder: duel.Player | crawl.State) -> str:
    things = ["key"] * holder.has_key + ["door"] * holder.has_door
    return " ".join(f"{_EMOJI[thing]} {scene.say(f'piece.{thing}')}" for thing in things)


def _status(scene: Scene[S], doing: str, pending: int | None) -> str:
    status = scene.status(doing)
    if pending is None or scene.view.over or scene.throws:
        return status
    rival = scene.names[1 - scene.view.to_move]
    return scene.say("picture.pending", status=status, who=rival, face=pending)


def _footer(scene: Scene[S], news: str, status: str) -> list[str]:
    """Return the lines below the table: the memories, the throws, the last event and the status."""
    lines = [f"🎲 {throw}" for throw in scene.throws]
    lines += [line for line in (news, status) if line]
    if question := scene.question():
        lines[len(lines) - bool(status) :] = [f"❓ {scene.status('question')}: {question[0]}"]
        lines.append(f"   {question[1]}")
    return [*scene.notes(), *(["", *map(clipped, lines)] if lines else [])]


def _grid(cells: Sequence[str], columns: int) -> list[str]:
    return [" ".join(cells[start : start + columns]) for start in range(0, len(cells), columns)]


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Line up the columns, and leave out those that are empty."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(_pad(cell, width) for cell, width in zip(row, widths, strict=True) if width)
        for row in rows
    ]


def _pad(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(cell: str) -> int:
    """Return how many columns a terminal gives to some text. Accents and joiners take none."""
    visible = (char for char in cell if category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(char) in ("W", "F") else 1 for char in visible)
