"""The rules of a game as sentences, which follow its options."""

import attrs

from dicegames import crawl, duel, tower
from dicegames._frontend import Playable, default_rules, must_be, own_referee, show, summary
from dicegames.render._checks import A, S, checked_game
from dicegames.render._language import Language
from dicegames.render._phrases import Catalogue


def rules(
    rules: object, lang: str | Catalogue = "en", *, game: Playable[S, A, object] | None = None
) -> tuple[str, ...]:
    """Describe the rules of a game for a player.

    Args:
        rules: The game's ``Rules``, such as ``state.rules``. For tower, duel and crawl, the text
            follows their options.
        lang: ``"en"``, ``"ru"``, or a `catalogue` of your own.
        game: The game, if it is a variant or `~dicegames.make_game` made it.

    Returns:
        Short paragraphs of plain text. The first is the goal of the game. For a game of your own,
        and then for each house rule, there is the first paragraph of the class's docstring, or the
        catalogue's phrase ``rules.ClassName``.

    Raises:
        InvalidArgumentError: ``rules`` are of another game, or the language is unknown.

    Example:
        >>> from dicegames import render, tower
        >>> print(render.rules(tower.Rules())[0])
        Be the first to reach cell 100, at the top of the tower.
    """
    language, own, classes = Language(lang), None, []
    if game is not None:
        own, kind = own_referee(checked_game(game)), type(default_rules(game))
        if type(rules) is not kind:
            raise must_be("rules", f"the Rules of {show(game.name)}", rules)
        classes = [*filter(None, [own]), *getattr(game, "house_rules", ())]
    added = (language.own(f"rules.{each.__name__}", summary(each)) for each in classes)
    return (*(() if own else _built_in(rules, language)), *filter(None, added))


def _built_in(rules: object, language: Language) -> tuple[str, ...]:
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
        advice = " For a game from make_game, pass it as game=."
        raise must_be(
            "rules", "the Rules of tower, duel or crawl, such as state.rules", rules, advice
        )
    options = attrs.asdict(rules, recurse=False) | fields
    return tuple(language.say(f"rules.{game}.{key}", **options) for key in ["goal", *keys] if key)
