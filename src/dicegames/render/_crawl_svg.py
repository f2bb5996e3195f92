"""The picture of crawl: what the traveller holds, the coins, and what is still among them."""

from collections import Counter
from math import cos, pi, sin, sqrt

import attrs

from dicegames import InvalidRulesError, crawl
from dicegames.render._icons import GOLD, INK, MUTED, PAPER, hearts, icon, pocket
from dicegames.render._lettering import centred, words
from dicegames.render._scene import CrawlScene, tally
from dicegames.render._shapes import box, disc, tooltip
from dicegames.render._sheet import Sheet, banner, panel

_STEP, _RADIUS, _PLATE, _BORDER, _LEAST_WIDTH = 80, 33, 68, 50, 540
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_MOST_OWN_KINDS = 3


def draw(scene: CrawlScene) -> str:
    spots = [_spot(scene.view.rules, slot) for slot in range(scene.size())]
    xs, ys = zip(*spots, strict=True)
    width = max(max(xs) - min(xs) + 2 * _BORDER, _LEAST_WIDTH)
    height = max(ys) - min(ys) + 2 * _BORDER
    left, top = (width - max(xs) - min(xs)) / 2, _BORDER - min(ys)
    face_down, found = set(scene.view.face_down), scene.found()
    free, locked = scene.slots(scene.view), _locked(scene)

    sheet = Sheet(width)
    sheet.band(_PLATE, *_traveller(scene, width), data_seat=0)
    sheet.band(height, box(0, 0, width, height, "#353150", rx=22, stroke="#4b4870", stroke_width=6))
    for slot, (x, y) in enumerate(spots):
        if slot in face_down:
            coin = _coin(slot, free=slot in free, locked=slot in locked)
            sheet.put(left + x, top + y, *coin, data_slot=slot)
        else:
            sheet.put(left + x, top + y, *_gap(scene, found.get(slot)))
    banner(sheet, scene, *_encounter(scene), scene.view.pending or 0)
    sheet.band(_PLATE, *_bag(scene, width))
    return sheet.svg(scene.say("title.crawl"))


def _spot(rules: crawl.Rules, slot: int) -> tuple[int, int]:
    """Return a coin's centre: in a grid, or for the chaotic layout on a spiral with no overlaps."""
    if rules.layout == "ordered":
        return slot % rules.columns * _STEP, slot // rules.columns * _STEP
    far, turn = 45 * sqrt(slot + 0.5), slot * _GOLDEN_ANGLE
    return round(far * cos(turn)), round(far * sin(turn))


def _locked(scene: CrawlScene) -> set[int]:
    """Ask the game which coins could not be flipped even with no trap or fight in the way."""
    if scene.view.over:
        return set()
    calm = {"phase": crawl.Phase.EXPLORE, "pending": None, "to_move": 0, "question": None}
    try:
        return set(scene.view.face_down) - scene.slots(attrs.evolve(scene.view, **calm))  # type: ignore[arg-type]
    # The made-up state can be invalid, as when a house rule starts a fight with no coin left.
    except InvalidRulesError:
        return set()


def _coin(slot: int, *, free: bool, locked: bool) -> list[str]:
    edge, face, ring = ("#a86f0c", GOLD, "#d99a1c") if free else ("#4d412c", "#8a7650", "#6f5e3e")
    parts = [
        disc(0, 4, _RADIUS, edge),
        disc(0, 0, _RADIUS, face),
        disc(0, 0, _RADIUS - 6, "none", stroke=ring, stroke_width=2),
    ]
    if locked:
        return [*parts, icon("lock", 0, -7, 26), centred(0, 20, slot, 14, INK)]
    return [*parts, centred(0, 8, slot, 22, "#5c3a00" if free else INK)]


def _gap(scene: CrawlScene, found: crawl.Coin | None) -> list[str]:
    """Draw the place where a coin lay, or the coin face up if it was just found."""
    if found is None:
        return [disc(0, 0, 27, "#2a2740", stroke="#5a5680", stroke_dasharray="5 6")]
    name = scene.piece(found)
    parts = [tooltip(name), disc(0, 0, _RADIUS + 2, PAPER, stroke=GOLD, stroke_width=5)]
    if found.startswith("x-"):
        return [*parts, icon(found, 0, -13, 30), centred(0, 16, name, 15, INK, 58)]
    return [*parts, icon(found, 0, 0, 48)]


def _traveller(scene: CrawlScene, width: float) -> list[str]:
    view, rules = scene.view, scene.view.rules
    level = scene.say("picture.level", level=view.level, levels=rules.levels)
    life = f"{view.life}/{rules.max_life}"
    return [
        panel(width, _PLATE),
        words(16, 29, scene.names[0], 19, PAPER, 140),
        words(16, 53, level, 17, MUTED, 140),
        hearts(178, 35, 2 * view.life, 2 * rules.max_life, "#ff6369", life),
        icon("meat", 368, 34, 36),
        words(386, 41, f"×{tally(view.meat)}", 18, PAPER, 50),
        pocket("key", width - 83, 34, held=view.has_key),
        pocket("door", width - 35, 34, held=view.has_door),
    ]


def _encounter(scene: CrawlScene) -> tuple[str, str]:
    """Return the sign and the words for what the traveller faces."""
    view = scene.view
    if view.over:
        sign, status = "crown" if 0 in view.winners else "skull", scene.status("over")
    elif view.phase is crawl.Phase.EXPLORE:
        sign = "door" if view.has_key else "key"
        status = scene.status(f"find_{sign}" if view.has_key or view.has_door else "find_both")
    else:
        sign = "trap" if view.phase is crawl.Phase.TRAP else "monster"
        doing, who = scene.status(view.phase), scene.names[view.to_move]
        status = doing if view.question else scene.say("picture.due", status=doing, who=who)
    return icon(sign, 0, 0, 44), status


def _bag(scene: CrawlScene, width: float) -> list[str]:
    """Count the face-down coins by kind. The rarest of many own kinds share the last column."""
    counts = [(coin, "", getattr(scene.view.bag, coin)) for coin in crawl.Coin]
    own = Counter(scene.view.own_coins).most_common()
    counts += [(coin, scene.piece(coin), count) for coin, count in own[:_MOST_OWN_KINDS]]
    if rest := own[_MOST_OWN_KINDS:]:
        counts.append((rest[0][0], "…", sum(count for _, count in rest)))
    first, _, second = scene.say("picture.face_down").partition(" ")
    parts = [
        panel(width, _PLATE),
        words(16, 30 if second else 40, first, 16, MUTED, 70),
        words(16, 50, second, 16, MUTED, 70),
    ]
    column = (width - 100) / len(counts)
    for number, (coin, name, count) in enumerate(counts):
        x = 92 + (number + 0.5) * column
        if name:
            parts += [icon(coin, x, 15, 20), centred(x, 39, name, 15, MUTED, column)]
        else:
            parts.append(icon(coin, x, 24, 34))
        parts.append(centred(x, 60, count, 17, PAPER))
    return parts
