"""Pictures and words for the three games and their variants, in any language."""

from dicegames.render._language import catalogue
from dicegames.render._pictures import svg, text
from dicegames.render._words import explain, label, names, narrate

__all__ = ["catalogue", "explain", "label", "names", "narrate", "svg", "text"]
