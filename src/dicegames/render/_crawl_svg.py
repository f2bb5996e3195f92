"""The picture of crawl: what the traveller holds, the coins, and what is still among them."""

from collections import Counter
from math import cos, pi, sin, sqrt

from dicegames import crawl
from dicegames.render._banner import BANNER, banner
from dicegames.render._icons import hearts, icon, pocket
from dicegames.render._lettering import centred, fitted
from dicegames.render._scene import Scene, clipped, coin_slots, coins_found, free_coins, tally
from dicegames.render._shapes import at, box, disc, panel, picture, tooltip
from dicegames.render._theme import GAP, GOLD, INK, MARGIN, MUTED, PAPER

_STEP, _RADIUS, _PLATE, _BORDER, _LEAST_WIDTH = 80, 33, 68, 50, 540
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_MOST_OWN_KINDS = 3


def draw(scene: Scene[crawl.State]) -> str:
    slots, rules = coin_slots(scene), scene.view.rules
    spots = _grid(slots, rules.columns) if rules.layout == "ordered" else _scatter(slots)
    xs, ys = zip(*spots, strict=True)
    width = max(max(xs) - min(xs) + 2 * _BORDER, _LEAST_WIDTH)
    top, floor = MARGIN + _PLATE + GAP, max(ys) - min(ys) + 2 * _BORDER
    left, down = MARGIN + (width - max(xs) - min(xs)) / 2, top + _BORDER - min(ys)
    free, face_down, found = free_coins(scene), set(scene.view.face_down), coins_found(scene)
    coins = [
        _coin(left + x, down + y, slot, free=slot in free)
        if slot in face_down
        else at(left + x, down + y, *_gap(scene, found.get(slot)))
        for slot, (x, y) in enumerate(spots)
    ]
    below = top + floor + GAP
    return picture(
        scene.say("title.crawl"),
        width + 2 * MARGIN,
        below + BANNER + GAP + _PLATE + MARGIN,
        at(MARGIN, MARGIN, *_traveller(scene, width), data_seat=0),
        box(MARGIN, top, width, floor, "#353150", rx=22, stroke="#4b4870", stroke_width=6),
        *coins,
        at(MARGIN, below, _encounter(scene, width)),
        at(MARGIN, below + BANNER + GAP, *_bag(scene, width)),
    )


def _grid(slots: int, columns: int) -> list[tuple[float, float]]:
    return [(slot % columns * _STEP, slot // columns * _STEP) for slot in range(slots)]


def _scatter(slots: int) -> list[tuple[float, float]]:
    """Lay the coins as seeds lie in a sunflower: in no rows, and never overlapping."""
    spiral = [(45 * sqrt(slot + 0.5), slot * _GOLDEN_ANGLE) for slot in range(slots)]
    return [(round(far * cos(turn)), round(far * sin(turn))) for far, turn in spiral]


def _coin(x: float, y: float, slot: int, *, free: bool) -> str:
    edge, face, ring = ("#a86f0c", GOLD, "#d99a1c") if free else ("#4d412c", "#8a7650", "#6f5e3e")
    parts = [
        disc(0, 4, _RADIUS, edge),
        disc(0, 0, _RADIUS, face),
        disc(0, 0, _RADIUS - 6, "none", stroke=ring, stroke_width=2),
    ]
    if free:
        parts.append(centred(0, 8, slot, 22, "#5c3a00"))
    else:
        parts += [icon("lock", 0, -7, 26), centred(0, 20, slot, 14, INK)]
    return at(x, y, *parts, data_slot=slot)


def _gap(scene: Scene[crawl.State], found: crawl.Coin | None) -> list[str]:
    """Draw the place where a coin lay, or the coin face up if it was just found."""
    if found is None:
        return [disc(0, 0, 27, "#2a2740", stroke="#5a5680", stroke_dasharray="5 6")]
    name = clipped(scene.language.piece(found))
    parts = [tooltip(name), disc(0, 0, _RADIUS + 2, PAPER, stroke=GOLD, stroke_width=5)]
    if found.startswith("x-"):
        return [*parts, icon(found, 0, -13, 30), _name(0, 16, name, INK, 58)]
    return [*parts, icon(found, 0, 0, 48)]


def _name(x: float, y: float, name: str, colour: str, room: float) -> str:
    return fitted(x, y, name, 15, colour, room, text_anchor="middle")


def _traveller(scene: Scene[crawl.State], width: float) -> list[str]:
    view, rules = scene.view, scene.view.rules
    level = scene.say("picture.level", level=view.level, levels=rules.levels)
    return [
        panel(width, _PLATE),
        fitted(16, 29, scene.names[0], 19, PAPER, 140),
        fitted(16, 53, level, 17, MUTED, 140),
        hearts(
            178, 35, 2 * view.life, 2 * rules.max_life, "#ff6369", f"{view.life}/{rules.max_life}"
        ),
        icon("meat", 368, 34, 36),
        fitted(386, 41, f"×{tally(view.meat)}", 18, PAPER, 50),
        pocket("key", width - 83, 34, held=view.has_key),
        pocket("door", width - 35, 34, held=view.has_door),
    ]


def _encounter(scene: Scene[crawl.State], width: float) -> str:
    """Say what the traveller faces now."""
    view = scene.view
    if view.over:
        sign, doing = "crown" if view.winner == 0 else "skull", "over"
    elif view.phase is crawl.Phase.TRAP:
        sign, doing = "trap", "trap"
    elif view.phase is crawl.Phase.FIGHT:
        sign, doing = "monster", "fight"
    else:
        sign = "door" if view.has_key else "key"
        doing = f"find_{sign}" if view.has_key or view.has_door else "find_both"
    status = scene.status(doing)
    if doing in ("trap", "fight"):
        status = scene.say("picture.due", status=status, who=scene.names[view.to_move])
    return banner(scene, width, icon(sign, 0, 0, 44), status, view.pending)


def _bag(scene: Scene[crawl.State], width: float) -> list[str]:
    """Count the face-down coins by kind. The rarest of many own kinds share the last column."""
    counts = [(coin, "", getattr(scene.view.bag, coin)) for coin in crawl.Coin]
    own = Counter(scene.view.own_coins).most_common()
    counts += [(coin, scene.language.piece(coin), count) for coin, count in own[:_MOST_OWN_KINDS]]
    if rest := own[_MOST_OWN_KINDS:]:
        counts.append((rest[0][0], "…", sum(count for _, count in rest)))
    first, _, second = scene.say("picture.face_down").partition(" ")
    parts = [
        panel(width, _PLATE),
        fitted(16, 30 if second else 40, first, 16, MUTED, 70),
        fitted(16, 50, second, 16, MUTED, 70),
    ]
    column = (width - 100) / len(counts)
    for number, (coin, name, count) in enumerate(counts):
        x = 92 + (number + 0.5) * column
        if name:
            parts += [icon(coin, x, 15, 20), _name(x, 39, name, MUTED, column)]
        else:
            parts.append(icon(coin, x, 24, 34))
        parts.append(centred(x, 60, count, 17, PAPER))
    return parts
