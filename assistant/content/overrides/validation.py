"""Turns pydantic's validation errors into a parent's words."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from assistant.content.overrides.problems import (
    STAND_IN,
    InvalidFile,
    Problem,
    closest,
    shown,
    suggestion,
)
from assistant.content.tables import Key, Tables

Model = TypeVar("Model", bound=BaseModel)
Error = Mapping[str, Any]
_FIXES = {
    **dict.fromkeys(("int_parsing", "int_from_float", "int_type"), "give a whole number, like 7"),
    **dict.fromkeys(("float_parsing", "float_type"), "give a number alone, like 90 or 1.5"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "write true or false"),
    "greater_than": "use more than {gt:g}",
    "greater_than_equal": "use at least {ge:g}",
    "less_than_equal": "use at most {le:g}",
    "literal_error": "choose {expected}",
    "too_short": "it needs at least {min_length} entries",
    "string_type": 'give words, in "quotes"',
    "string_too_short": "give some words",
    "string_too_long": "use at most {max_length} characters",
    "string_pattern_mismatch": "use the letters a to z, digits and _",
}
_MOST_ROUNDS = 8  # each mends one level of tables


class ShapeError(ValueError):
    """A value of the wrong kind, or a bad key. Its arguments: the message, then the bad key."""


@contextmanager
def explained(built_in: Tables) -> Iterator[None]:
    """Raises InvalidFile for a ValidationError. `built_in` is Raven's file of the same kind."""
    try:
        yield
    except ValidationError as error:
        raise InvalidFile(*(_problem(each, built_in) for each in error.errors())) from None


def _place(error: Error) -> Key:
    """Only the chapters of a list are known by their number."""
    steps = [step for step in error["loc"] if step != "[key]"]
    if steps[:1] == ["chapters"] and len(steps) > 1:
        steps[1] = str(steps[1] + 1)
    return tuple(step for step in steps if isinstance(step, str))


def _problem(error: Error, built_in: Tables) -> Problem:
    key, context = _place(error), error.get("ctx", {})
    if isinstance(cause := context.get("error", error["input"]), ShapeError):
        key += cause.args[1:]
        return Problem(key, _where_it_belongs(key, built_in) or cause.args[0])
    if "error" in context:  # an entry is merged with Raven's, so it can hold more than they wrote
        afresh = f' To start it afresh, put remove = ["{".".join(key)}"] at the top of the file.'
        is_merged = len(key) == 2 and key[1] in built_in.get(key[0], ())
        return Problem(key, f"{cause}.{afresh if is_merged else ''}")
    if error["type"] == "missing":  # a misspelt name makes a new, incomplete entry
        others = set(built_in.get(key[0], ())) - set(key) if len(key) == 3 else ()
        hint = suggestion(key[1], others, "") if others else ""
        return Problem(key, f"this is missing. Add it. {hint}".strip())
    if error["type"] == "too_long":
        return Problem(key, f"there can be {context['max_length']:,} at most. Take some out.")
    fix = _FIXES.get(error["type"], "").format_map(context) or error["msg"]
    return Problem(key, f"{shown(error['input']) or 'nothing'} is not allowed: {fix}.")


def _where_it_belongs(key: Key, built_in: Tables) -> str | None:
    """For a key that Raven's file has in another table. Any deeper, that is a coincidence."""
    *parent, name = key
    if len(parent) == 1 and name in built_in:
        return "this is in the wrong place. Move it to the top of the file, above any [table]."
    for table, entries in built_in.items() if len(parent) < 2 else ():
        if isinstance(entries, dict) and name in entries and table not in (*parent, "cues"):
            return f"this is in the wrong place. Put it under [{table}]."
    return None


def bare(shape: Any) -> Any:
    """A type without its bounds, and without "or None"."""
    while get_origin(shape) in (Annotated, Union, UnionType):
        shape = get_args(shape)[0]
    return shape


def validated_past_slips(model: type[Model], tables: Tables, problems: list[Problem]) -> Model:
    """What `tables` probably meant. Each slip is mended there, and added to `problems`.

    Raises InvalidFile if too little is left.
    """
    for _ in range(_MOST_ROUNDS):
        try:
            return model.model_validate(tables)
        except ValidationError as invalid:
            errors = invalid.errors()
        # A misspelt key is also a missing one, so keys are mended first.
        for error in [e for e in errors if e["type"] == "extra_forbidden"] or errors:
            problem = _mend(error, model, tables)
            if not any(each.place == problem.place[: len(each.place)] for each in problems):
                problems.append(problem)
        if any(error["type"] == "too_long" and len(error["loc"]) == 1 for error in errors):
            break
    raise InvalidFile(*problems)


def _mend(error: Error, model: type[BaseModel], tables: Tables) -> Problem:
    """Renames a misspelt key, fills in a missing one or takes out a wrong one, and says so."""
    path, place = error["loc"], _place(error)
    table, key = _holder(tables, path)
    value = table.pop(key, None)
    if error["type"] == "extra_forbidden":
        known = _keys_at(model, path[:-1])
        if meant := closest(key, known):
            table.setdefault(meant, value)
        fix = suggestion(key, known)
        if len(place) > 2 and key in _keys_at(model, path[:2]):
            fix = f"Move it up, to just under [{'.'.join(place[:2])}]."
        return Problem(place, f"there is no such key here. {fix}")
    if error["type"] == "missing" and key == path[-1]:
        table[key] = STAND_IN
    if error["type"] in ("model_type", "dict_type") and STAND_IN not in str(value):
        return Problem(place, f"this must be a table. {_example(_shape_at(model, path), place)}")
    return _problem(error, {})


def _example(shape: Any, place: Key) -> str:
    if not hasattr(shape, "model_fields"):
        inner = bare(get_args(shape)[-1])
        if hasattr(inner, "model_fields"):
            return _example(inner, (*place, "NAME"))
        return f'Write it like {place[-1]} = {{ NAME = "..." }}.'
    fields = shape.model_fields
    needed = [name for name in fields if fields[name].is_required()] or list(fields)[:1]
    heading = "[[chapters]]" if place[0] == "chapters" else f"[{'.'.join(place)}]"
    return getattr(shape, "example", f"Give it the heading {heading}, with {' and '.join(needed)}.")


def _holder(tables: Tables, path: Sequence[str | int]) -> tuple[Tables, str]:
    """The last table on an error's path, and the key there. One value may stand for a list."""
    value: Any = tables
    table, key = tables, str(path[0])
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) else value
        elif isinstance(value, dict) and step != "[key]":
            table, key, value = value, step, value.get(step)
    return table, key


def _shape_at(shape: Any, path: Sequence[str | int]) -> Any:
    for step in path:
        fields = getattr(shape, "model_fields", None)
        shape = bare(fields[step].annotation if fields else get_args(shape)[-1])
    return shape


def _keys_at(model: type[BaseModel], path: Sequence[str | int]) -> set[str]:
    fields = getattr(_shape_at(model, path), "model_fields", {})
    return {field.alias or name for name, field in fields.items()}
