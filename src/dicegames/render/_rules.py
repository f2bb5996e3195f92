"""The rules of a game as sentences, which follow its options."""

import attrs

from dicegames import crawl, duel, tower
from dicegames._frontend import must_be
from dicegames.render._language import Language
from dicegames.render._phrases import Catalogue


def rules(rules: object, lang: str | Catalogue = "en") -> tuple[str, ...]:
    """Describe the rules of a game for a player. House rules are not described.

    Args:
        rules: The ``Rules`` of tower, duel or crawl, such as ``state.rules``. The text follows
            their options.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.

    Returns:
        Short paragraphs of plain text. The first is the goal of the game.

    Raises:
        InvalidArgumentError: ``rules`` are of another game, or the language is unknown.

    Example:
        >>> from dicegames import render, tower
        >>> print(render.rules(tower.Rules())[0])
        Be the first to reach cell 100, at the top of the tower.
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
