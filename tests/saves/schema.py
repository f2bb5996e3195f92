"""The JSON Schema of saves, made from the classes. Run this file to write it into the docs.

It keeps to what both Ajv's strict mode and json-schema-to-typescript understand.
"""

import inspect
import json
import re
from pathlib import Path
from typing import get_args

import attrs

from dicegames import GameState, Record, Seeded
from dicegames._core.documents import FORMAT
from dicegames._core.enums import OWN_PIECE, Piece
from dicegames._core.fields import annotations, shape, title
from dicegames._core.states import BaseState
from dicegames._engine.games.option import described
from dicegames._saving.codec import LONG, SAFE, encoder, later_fields
from dicegames._saving.games import BUILT_IN, ENUMS
from dicegames._saving.saves import CLASSES

PATH = Path(__file__).parents[2] / "docs" / "save.schema.json"


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def plain(text):
    """Drop the markup of a docstring."""
    return " ".join(re.sub(r"`(~dicegames\.)?", "", text).split())


def summary(documented):
    return plain(inspect.getdoc(documented).split("\n\n")[0])


def noted(schema, description, **notes):
    """Add a description. Beside a $ref, it would make a numbered copy of a TypeScript type."""
    notes = {"description": description, **notes} if description else notes
    return notes | ({"allOf": [schema]} if notes and "$ref" in schema else schema)


def exactly(properties, optional=()):
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name in properties if name not in optional],
        "additionalProperties": False,
    }


def tagged(tag, properties, optional=()):
    return exactly({"type": {"const": tag}, "format": {"const": FORMAT}, **properties}, optional)


def of_type(annotation, definitions):
    """Return the schema of an annotation, and define the classes that it names."""
    kind, of, length = shape(annotation)
    match kind:
        case "number":
            return whole_number(of.low, of.high)
        case "choice" if annotation in ENUMS.values():
            own = [ref("OwnPiece")] if issubclass(annotation, Piece) else []
            return {"anyOf": [ref(title(annotation)), *own]} if own else ref(title(annotation))
        case "choice":
            return {"enum": list(of)}
        case "optional":
            return {"anyOf": [{"type": "null"}, of_type(of, definitions)]}
        case "tuple":
            size = {"minItems": length, "maxItems": length} if length else {}
            return {"type": "array", "items": of_type(of, definitions), **size}
        case "free":
            return ref("extra")
        case "class" if of in (bool, str):
            return {"type": "boolean" if of is bool else "string"}
    name = f"{title(of)}.fields"  # A value inside another has no tag.
    definitions[name] = noted(exactly(fields(of, definitions), later_fields(of)), summary(of))
    return ref(name)


def whole_number(low=None, high=None):
    return {
        "type": "integer",
        "minimum": -SAFE if low is None else low,
        "maximum": SAFE if high is None else high,
    }


def fields(kind, definitions):
    texts = described(kind)
    if issubclass(kind, BaseState):
        common = inspect.getmembers(GameState, lambda member: isinstance(member, property))
        texts = {name: summary(member) for name, member in common} | described(BaseState) | texts
    result = {}
    for field in attrs.fields(kind):
        annotation = annotations(kind)[field.name]
        has_default = field.default is not attrs.NOTHING
        default = {"default": encoder(annotation)(field.default)} if has_default else {}
        text = plain(texts.get(field.name, ""))
        result[field.name] = noted(of_type(annotation, definitions), text, **default)
    return result


def records(definitions):
    def record(game, start, **optional):
        moves = {"type": "array", "items": ref("Record.move")}
        terminal = {"seed": ref("extra"), "humans": whole_number(1), "lang": {"type": "string"}}
        optional["terminal"] = noted(exactly(terminal), "The settings of dicegames play.")
        return tagged(
            "Record", {"game": game, "start": start, "moves": moves, **optional}, optional
        )

    built_in = {
        f"{name}.Record": noted(
            record({"const": name}, of_type(known.State, definitions)), f"A record of {name}."
        )
        for name, known in BUILT_IN.items()
    }
    checksums = {"type": "string", "pattern": "^([0-9a-f]{4})*$"}
    other = record(
        {"type": "string", "not": {"enum": list(BUILT_IN)}},
        {"type": "object"},
        version=noted(whole_number(2), "The version of the variant, unless it is 1."),
        checksums=noted(checksums, "Four digits for each move, which show changed rules."),
    )
    # Ajv's strict mode refuses prefixItems in an array of open length, and the TypeScript
    # generator does not read it. So this says that there is one text, but not that it is first.
    move = {
        "type": "array",
        "minItems": 1,
        "items": {"anyOf": [{"type": "string"}, whole_number(1)]},
        "contains": {"type": "string"},
        "maxContains": 1,
    }
    return built_in | {
        "Record": noted({"oneOf": [*map(ref, built_in), ref("Record.other")]}, summary(Record)),
        "Record.other": noted(other, "A record of a variant, or of a game of one's own."),
        "Record.move": noted(move, "The text of an action, and then each face that was rolled."),
    }


def record_views():
    def record_view(game, state, event):
        text, events = {"type": "string"}, {"type": "array", "items": event}
        action = {"anyOf": [text, exactly({"hidden": {"const": True}})]}
        move = {
            "seat": whole_number(0),
            "action": noted(action, "Its text, unless it is another seat's secret answer."),
            "events": events,
            "state": state,
        }
        fields = {
            "game": game,
            "seat": {"anyOf": [{"type": "null"}, whole_number(0)]},
            "start": state,
            "state": state,
            "moves": {"type": "array", "items": exactly(move)},
            "actions": {"type": "array", "items": text},
            "events": events,
        }
        return tagged("RecordView", fields)

    built_in = {
        f"{name}.RecordView": noted(
            record_view({"const": name}, ref(f"{name}.State"), ref(f"{name}.Event")),
            f"All that one seat has seen of a game of {name}.",
        )
        for name in BUILT_IN
    }
    states = [ref(tag) for tag, kind in CLASSES.items() if issubclass(kind, BaseState)]
    other = record_view(
        {"type": "string", "not": {"enum": list(BUILT_IN)}},
        {"anyOf": [*states, ref("OwnValue")]},
        {"anyOf": [*(ref(f"{name}.Event") for name in BUILT_IN), ref("OwnValue")]},
    )
    head = {"type": {"type": "string", "pattern": "^x-"}, "format": {"const": FORMAT}}
    own = exactly(head) | {"additionalProperties": True}
    kinds = [*map(ref, built_in), ref("RecordView.other")]
    return built_in | {
        "RecordView": noted(
            {"oneOf": kinds}, "What a server sends to a seat. It cannot be loaded."
        ),
        "RecordView.other": noted(other, "The same for a variant, or for a game of one's own."),
        "OwnValue": noted(own, "An event or a state of a user's own class."),
    }


def unions():
    return {
        f"{name}.{union}": noted(
            {"oneOf": [ref(title(kind)) for kind in get_args(kinds) or [kinds]]},
            f"Any {union.lower()} of {name}.",
        )
        for name, known in BUILT_IN.items()
        for union, kinds in {"Action": known.Action, "Event": known.Event}.items()
    }


def extra(definitions):
    choices = [
        *({"type": name} for name in ("null", "boolean", "string")),
        whole_number(),
        exactly({"int": {"type": "string", "pattern": f"^{LONG}$"}}),
        exactly({"hidden": {"const": True}}),
        *(exactly({tag: of_type(kind, definitions)}) for tag, kind in ENUMS.items()),
        {"type": "array", "items": ref("extra")},
    ]
    return noted({"anyOf": choices}, "What a variant keeps. An array stands for a tuple.")


def schema():
    definitions = {}
    for tag, kind in CLASSES.items():
        if kind not in (Record, Seeded):
            own = tagged(tag, fields(kind, definitions), later_fields(kind))
            definitions[tag] = noted(own, summary(kind))
    for tag, kind in ENUMS.items():
        definitions[tag] = noted({"enum": list(kind)}, summary(kind))
    seed = {"type": "string", "pattern": "^(0|[1-9][0-9]{0,19})$"}
    piece = {"type": "string", "pattern": f"^{OWN_PIECE}$"}
    definitions |= records(definitions) | record_views() | unions()
    definitions |= {
        "Seeded": noted(tagged("Seeded", {"seed": seed}), summary(Seeded)),
        "OwnPiece": noted(piece, "A card or coin that a house rule added, such as x-sword."),
        "extra": extra(definitions),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A dicegames save, format {FORMAT}",
        # The unions add no save. They stand here since generators skip what nothing refers to.
        "anyOf": [ref(name) for name in (*sorted(CLASSES), "RecordView", *unions())],
        "$defs": dict(sorted(definitions.items())),
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps(schema(), indent=2) + "\n", newline="\n")
