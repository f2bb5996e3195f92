"""The picture of duel: the cards on a table, with blue behind it and red in front."""

from dicegames import duel
from dicegames.render._icons import GOLD, INK, MUTED, PAPER, die, hearts, icon, pocket
from dicegames.render._lettering import centred, ems, words
from dicegames.render._phrases import halves
from dicegames.render._scene import DuelScene, tally
from dicegames.render._shapes import at, box, disc, tag, tooltip
from dicegames.render._sheet import Sheet, banner, panel

_WIDE, _HIGH, _BETWEEN, _BORDER = 114, 110, 16, 20
_PLATE, _SMALL_CARD, _MOST_TAKEN = 96, 36, 11
_COLOURS = ("#ff6369", "#5eb1ff")
_OWN_TINT = "#ece6f7"
_TINTS = {
    "key": "#ffe9a3",
    "door": "#ffe9a3",
    "book": "#dcdcff",
    "heart": "#ffdbe0",
    "meat": "#ffe0c2",
    "skull": "#cfc8dc",
    "potion": "#d8efc4",
}


def draw(scene: DuelScene) -> str:
    view, columns = scene.view, scene.columns()
    across, down = _WIDE + _BETWEEN, _HIGH + _BETWEEN
    width = columns * across - _BETWEEN + 2 * _BORDER
    height = max(-(-len(view.cards) // columns), 1) * down - _BETWEEN + 2 * _BORDER
    took, totals, picks = scene.took(), scene.totals(), scene.numbered(range(len(view.cards)))
    corners = [
        (_BORDER + slot % columns * across, _BORDER + slot // columns * down)
        for slot in range(len(view.cards))
    ]

    sheet = Sheet(width)
    sheet.band(_PLATE, *_player(scene, 1, width), data_seat=1)
    sheet.band(height, box(0, 0, width, height, "#1f5148", rx=22, stroke="#7a5230", stroke_width=6))
    for slot, card in enumerate(view.cards):
        if card:
            way = _pick(slot) if slot in picks else _totals(totals.get(slot, []), view.to_move)
            sheet.put(*corners[slot], _card(scene, card), way, data_slot=slot)
        else:
            sheet.put(*corners[slot], _gap(scene, took if took and took.slot == slot else None))
    if took:
        for slot, said in scene.count(took).items():
            sheet.put(*corners[slot], _counted(said, took.seat))
    sheet.band(_PLATE, *_player(scene, 0, width), data_seat=0)
    banner(sheet, scene, _sign(scene), scene.status(scene.doing()))
    return sheet.svg(scene.say("title.duel"))


def _sign(scene: DuelScene) -> str:
    view = scene.view
    if not view.over:
        return disc(0, 0, 18, _COLOURS[scene.subject], stroke=PAPER, stroke_width=3)
    if view.winner is not None:
        return icon("crown", 0, 0, 44)
    return icon("skull" if view.ending is duel.Ending.BOTH_DEAD else "heart", 0, 0, 44)


def _card(scene: DuelScene, card: duel.Card) -> str:
    return (
        box(0, 0, _WIDE, _HIGH, PAPER, rx=10)
        + box(6, 6, _WIDE - 12, _HIGH - 33, _TINTS.get(card, _OWN_TINT), rx=6)
        + icon(card, _WIDE / 2, 50, 56)
        + centred(_WIDE / 2, _HIGH - 8, scene.piece(card), 17, INK, _WIDE - 10)
    )


def _gap(scene: DuelScene, took: duel.Took | None) -> str:
    """Draw the place where a card lay. A card that was just taken is half transparent there."""
    if took is None:
        return box(0, 0, _WIDE, _HIGH, "#1a463e", rx=10, stroke="#47806f", stroke_dasharray="6 6")
    frame = box(0, 0, _WIDE, _HIGH, "none", rx=10, stroke=_COLOURS[took.seat], stroke_width=5)
    return tag("g", _card(scene, took.card), opacity=0.55) + frame


def _pick(slot: int) -> str:
    """Mark a card that may be picked or asked about, with the slot by which an action names it."""
    frame = box(0, 0, _WIDE, _HIGH, "none", rx=10, stroke=GOLD, stroke_width=5)
    return frame + box(-4, -6, 40, 28, GOLD, rx=9) + centred(16, 15, slot, 18, INK)


def _totals(totals: list[int], seat: int) -> str:
    """Put a tab on a card, with two dice and the totals of the coming throw that reach it."""
    if not totals:
        return ""
    listed = ",".join(map(str, totals))
    if len(totals) > 4:
        listed = f"{totals[0]},{totals[1]}…{totals[-1]}"
    room = min(ems(listed) * 19, _WIDE - 34)
    left = (_WIDE - room - 42) / 2
    tab = box(left, -8, room + 42, 29, _COLOURS[seat], rx=9, stroke=INK, stroke_width=2)
    dice = die(left + 12, 2, 2, 15) + die(left + 24, 11, 3, 15)
    return tab + dice + words(left + 35, 13, listed, 19, INK, room + 1)


def _counted(said: list[int], seat: int) -> str:
    """Mark a card with the number that the count gave it. If it got several, show the last two."""
    parts = []
    for place, number in enumerate(reversed(said[-2:])):
        y = 68 - 27 * place
        ring = disc(8, y, 13, INK, stroke=_COLOURS[seat], stroke_width=2.5)
        parts += [ring, centred(8, y + 5, number, 14, PAPER)]
    return tag("g", *parts, pointer_events="none")


def _player(scene: DuelScene, seat: int, width: int) -> list[str]:
    view, player, colour = scene.view, scene.view.players[seat], _COLOURS[seat]
    name_room = min(ems(scene.names[seat]) * 21, 180)
    parts = [
        panel(width, _PLATE, lit=scene.is_due(seat)),
        words(16, 35, scene.names[seat], 21, colour, name_room + 1),
        hearts(name_room + 40, 28, player.life, view.rules.life, colour, halves(player.life)),
        pocket("key", width - 83, 29, held=player.has_key),
        pocket("door", width - 35, 29, held=player.has_door),
    ]
    if player.shields:
        shields = words(width - 70, 79, f"×{tally(player.shields)}", 18, PAPER, 62)
        parts += [icon("shield", width - 88, 73, 32), shields]
    if seat in view.winners:
        parts.append(icon("crown", width - 133, 28, 40))
    elif not player.life:
        parts.append(icon("skull", width - 133, 28, 36))
    elif view.pending and seat != view.to_move:
        parts.append(die(width - 133, 29, view.pending, 40))
    return [*parts, *_taken(scene, player.taken)]


def _taken(scene: DuelScene, cards: tuple[duel.Card, ...]) -> list[str]:
    """Draw the cards taken in one row. If there are too many, the early ones become a number."""
    early = 0 if len(cards) <= _MOST_TAKEN else len(cards) - _MOST_TAKEN + 2
    parts = [words(16, 77, f"{tally(early)}…", 16, MUTED, 66)] if early else []
    for place, card in enumerate(cards[early:], 2 if early else 0):
        face = box(0, 0, 32, 36, _TINTS.get(card, _OWN_TINT), rx=5) + icon(card, 16, 18, 26)
        parts.append(at(16 + place * _SMALL_CARD, 52, tooltip(scene.piece(card)), face))
    return parts
