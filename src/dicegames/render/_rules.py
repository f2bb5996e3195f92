"""The rules of a game as sentences, which follow its options."""

import attrs

from dicegames import crawl, duel, tower
from dicegames._frontend import must_be
from dicegames.render._language import Language
from dicegames.render._phrases import Catalogue


def rules(rules: object, lang: str | Catalogue = "en") -> tuple[str, ...]:
    """Return the rules of a game as short paragraphs for a player, with the goal first.

    They follow the options. They do not describe house rules.

    Args:
        rules: The ``Rules`` of tower, duel or crawl, such as ``state.rules``.
        lang: A language or a `catalogue`.
    """
    language = Language(lang)
    if isinstance(rules, tower.Rules):
        game, fields = "tower", {"top": str(rules.board.size)}
        keys = [f"move.{rules.dice}", "jumps", "chain" * rules.chain]
        keys += [f"again.{rules.dice}" * rules.extra_roll, f"overshoot.{rules.overshoot}"]
        keys += ["play_on" * rules.play_on]
    elif isinstance(rules, duel.Rules):
        game, fields = "duel", {"hearts": language.say("count.hearts", number=rules.life)}
        keys = ["first", "count", "life", "book", "showdown", "late" * rules.late_showdown]
        keys += [f"death.{rules.survivor_wins}"]
    elif isinstance(rules, crawl.Rules):
        game, fields = "crawl", {"lives": language.say("count.lives", number=rules.life)}
        keys = [f"layout.{rules.layout}", "life", "trap", "fight", f"ties.{rules.ties}", "meat"]
        keys += [f"refill.{rules.refill}" * (rules.levels > 1)]
    else:
        raise must_be("rules", "the Rules of tower, duel or crawl, such as state.rules", rules)
    options = attrs.asdict(rules, recurse=False) | fields
    return tuple(language.say(f"rules.{game}.{key}", **options) for key in ["goal", *keys] if key)
