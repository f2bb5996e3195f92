"""Pictures and words for the three games and their variants, in any language."""

from dicegames.render._language import catalogue
from dicegames.render._narration import explain, label, names, narrate
from dicegames.render._pictures import svg, text
from dicegames.render._rules import rules

__all__ = ["catalogue", "explain", "label", "names", "narrate", "rules", "svg", "text"]
