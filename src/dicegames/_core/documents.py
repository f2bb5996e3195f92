"""Strict reading of JSON, within the limits, for saves and board files."""

import json
from collections import Counter
from itertools import accumulate
from typing import Any, NoReturn

from dicegames._core.errors import InvalidArgumentError, InvalidDataError, LimitError
from dicegames._core.limits import MAX_BYTES, MAX_DEPTH
from dicegames._core.messages import show

FORMAT = 1

_NOT_A_BRACKET_OR_QUOTE = bytes(set(range(256)) - set(b'[]{}"'))
_UP_OR_DOWN = bytes.maketrans(b"[]{}", b"\x01\xff\x01\xff")  # As signed bytes, 1 and -1.


def check_size(data: object, name: str) -> None:
    if not isinstance(data, str | bytes | bytearray):
        raise InvalidArgumentError(f"{name} must be a str or bytes, not {show(data)}.")
    size = len(data)
    if isinstance(data, str) and size <= MAX_BYTES and not data.isascii():
        size = len(data.encode(errors="replace"))
    if size > MAX_BYTES:
        raise LimitError(f"The data is {size:,} bytes or more, and the limit is 16 MiB.")


def read_json(text: str) -> Any:
    """Parse JSON. Raise for what parsers disagree on: repeated keys, NaN and deep nesting."""
    if text.count("[") + text.count("{") > MAX_DEPTH and _too_deep(text):
        raise too_deep()
    try:
        return _DECODER.decode(text)
    except InvalidDataError:
        raise
    except json.JSONDecodeError as error:
        raise InvalidDataError(
            f"This is not valid JSON, at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except ValueError:
        raise InvalidDataError("The JSON holds a number with thousands of digits.") from None


def too_deep() -> LimitError:
    return LimitError(f"The data is nested more than {MAX_DEPTH} levels deep, which is the limit.")


def _too_deep(text: str) -> bool:
    """Return whether the JSON is nested too deeply, before the parser would recurse into it.

    It removes the strings and adds up the brackets. It uses only methods of ``bytes`` and
    iterators, because a Python loop over 16 MiB would be slow.
    """
    bare = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = bare.translate(_UP_OR_DOWN, _NOT_A_BRACKET_OR_QUOTE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    depths = accumulate(memoryview(brackets).cast("b"))
    return MAX_DEPTH + 1 in depths


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result = dict(pairs)
    if len(result) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InvalidDataError(f"The key {show(key)} is repeated in one JSON object. Keep one.")
    return result


def _no_constant(name: str) -> NoReturn:
    raise InvalidDataError(f"This is not valid JSON: it holds {name}.")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_constant=_no_constant)
