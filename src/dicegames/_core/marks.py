"""The mark by which a state knows its variant."""

from typing import Annotated, final

import attrs

from dicegames._core.errors import InvalidRulesError, RulesChangedError
from dicegames._core.extras import pairs_in
from dicegames._core.fields import Free, Range, checked
from dicegames._core.messages import show
from dicegames._core.reprs import PrintsItsRepr

Pairs = Annotated[tuple[tuple[str, object], ...], Free]


def checked_pairs(pairs: Pairs) -> Pairs:
    if pairs is None or pairs_in(pairs) is None:
        raise InvalidRulesError(f"This must be (name, value) pairs, not {show(pairs)}.")
    return pairs


@final
@attrs.frozen(kw_only=True, repr=False, field_transformer=checked(InvalidRulesError))
class Mark(PrintsItsRepr):
    """The variant that a state belongs to.

    A state leaves out each memory and option that has its default. So the mark holds the defaults,
    and a saved state keeps its values when they change. It also says what a repr must not show.

    Attributes:
        name: The name of the variant.
        version: Its version.
        bases: The name and the version of each variant that it is based on.
        memories: The name and the default of each memory.
        per_seat: The same for each memory that has an entry for each seat.
        options: The same for each option.
        checksums: The name of each memory whose default cannot be saved, and a checksum of that.
        secrets: The names of the memories that some seat may not see.
        hides: Whether a rule makes its own views, so that any part of a state may be secret.
    """

    name: str
    version: Annotated[int, Range(1)]
    bases: Pairs = attrs.field(default=(), converter=checked_pairs)
    memories: Pairs = attrs.field(default=(), converter=checked_pairs)
    per_seat: Pairs = attrs.field(default=(), converter=checked_pairs)
    options: Pairs = attrs.field(default=(), converter=checked_pairs)
    checksums: Pairs = attrs.field(default=(), converter=checked_pairs)
    secrets: tuple[str, ...] = ()
    hides: bool = False

    def __repr__(self) -> str:
        return f"<{self.name!r}, version {self.version}>"

    def _defaults(self, seats: int) -> dict[str, object]:
        """Return the value of each memory that a state leaves out."""
        return dict(self.memories) | {name: (entry,) * seats for name, entry in self.per_seat}

    def _lost_default(self, memory: str) -> RulesChangedError:
        return RulesChangedError(
            f"The default of the memory {memory} has changed since this state of "
            f"{show(self.name)} was saved, and the save could not hold the old one."
        )
