"""The JSON Schema of saves, made from the classes. Run this file to write it into the docs."""

import json
from pathlib import Path

from dicegames import Record, Seeded
from dicegames._core.documents import FORMAT
from dicegames._core.fields import annotations, shape, title
from dicegames._core.words import OWN_PIECE, Piece
from dicegames._engine.builtin import BUILT_IN
from dicegames._engine.saving.codec import ENUMS, LONG, SAFE, later_fields
from dicegames._engine.saving.saves import CLASSES

PATH = Path(__file__).parents[2] / "docs" / "save.schema.json"


def schema():
    definitions = {}

    def ref(name):
        return {"$ref": f"#/$defs/{name}"}

    def exactly(properties, kind=None):
        required = [name for name in properties if not kind or name not in later_fields(kind)]
        keys = {"required": required, "additionalProperties": False}
        return {"type": "object", "properties": properties, **keys}

    def fields(kind):
        return {name: described(annotation) for name, annotation in annotations(kind).items()}

    def described(annotation):
        kind, of, length = shape(annotation)
        match kind:
            case "number":
                low, high = of.low, of.high
                return {
                    "type": "integer",
                    "minimum": -SAFE if low is None else low,
                    "maximum": SAFE if high is None else high,
                }
            case "choice" if isinstance(of[0], Piece):
                own = {"type": "string", "pattern": f"^{OWN_PIECE}$"}
                return {"anyOf": [{"enum": list(of)}, own]}
            case "choice":
                return {"enum": list(of)}
            case "optional":
                return {"anyOf": [{"type": "null"}, described(of)]}
            case "tuple":
                size = {"minItems": length, "maxItems": length} if length else {}
                return {"type": "array", "items": described(of), **size}
            case "free":
                return ref("extra")
            case "class" if of is bool:
                return {"type": "boolean"}
        name = f"{title(of)}.fields"  # A value inside another has no tag.
        definitions[name] = exactly(fields(of), of)
        return ref(name)

    move = {
        "type": "array",
        "minItems": 1,
        "prefixItems": [{"type": "string"}],
        "items": described(int) | {"minimum": 1},
    }
    by_hand = {
        Seeded: {"seed": {"type": "string", "pattern": "^(0|[1-9][0-9]{0,19})$"}},
        Record: {
            "game": {"type": "string"},
            "start": {"type": "object"},
            "moves": {"type": "array", "items": move},
        },
    }
    for tag, kind in CLASSES.items():
        own = by_hand[kind] if kind in by_hand else fields(kind)
        definitions[tag] = exactly(
            {"type": {"const": tag}, "format": {"const": FORMAT}, **own}, kind
        )
    definitions["Record"]["allOf"] = [
        {
            "if": {"properties": {"game": {"const": name}}},
            "then": {"properties": {"start": described(known.game.State)}},
        }
        for name, known in BUILT_IN.items()
    ]
    definitions["extra"] = {
        "anyOf": [
            {"type": ["null", "boolean", "string"]},
            described(int),
            exactly({"int": {"type": "string", "pattern": f"^{LONG}$"}}),
            *(exactly({tag: described(kind)}) for tag, kind in ENUMS.items()),
            {"type": "array", "items": ref("extra")},
        ]
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A dicegames save, format {FORMAT}",
        "oneOf": [ref(tag) for tag in sorted(CLASSES)],
        "$defs": dict(sorted(definitions.items())),
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps(schema(), indent=2) + "\n", newline="\n")
