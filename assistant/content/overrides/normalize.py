"""Gives a family's file the shape of Raven's own, through a lenient copy of its pydantic model."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, TypeAdapter, create_model

from assistant.content.overrides import limits
from assistant.content.overrides.problems import InvalidFile, Problem, shown, suggestion
from assistant.content.overrides.validation import ShapeError, bare, explained
from assistant.content.tables import Key, Tables, as_list, values_in

FORMAT = 1
_HEADER = {"format", "remove"}  # keys for the top of any file
Spelling = Callable[[str], str]


def as_id(name: str) -> str:
    """`rat_swarm` for "Rat Swarm", "rat-swarm" and the like."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'\u2018\u2019")
    return "_".join(re.findall(r"[^\W_]+", bare))


@dataclass(frozen=True)
class Override:
    """One family file, ready to be merged."""

    tables: Tables
    remove: Sequence[Key]

    def removed_from(self, base: Tables) -> Tables:
        """`base` without the tables and entries that the file removes. Raises InvalidFile."""
        result = dict(base)
        for table, *entry in self.remove:
            old = result.get(table)
            if not entry and isinstance(old, dict | list):
                result[table] = type(old)()
            elif entry and isinstance(old, dict) and entry[0] in base[table]:
                result[table] = {name: value for name, value in old.items() if name != entry[0]}
            else:
                wrong = ".".join([table, *entry])
                known = (".".join(key[:2]) for key, _ in values_in(base))
                fix = suggestion(wrong, known, 'Name a table and its entry, like "monsters.wolf".')
                raise InvalidFile(Problem(("remove",), f"there is no {shown(wrong)}. {fix}"))
        return result


def normalized(
    file: Tables, model: type[BaseModel], built_in: Tables, as_key: Spelling, as_text: Spelling
) -> Override:
    """Checks the shape only. The values are checked once they are merged. Raises InvalidFile."""
    file, header = dict(file), {}
    for name in [name for name in file if as_id(name) in _HEADER]:
        header[as_id(name)] = file.pop(name)
    if (stated := header.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        newer = isinstance(stated, int | float) and stated > FORMAT
        fix = "it is for a newer Raven. Upgrade Raven." if newer else "write format = 1."
        raise InvalidFile(Problem(("format",), fix))
    adapter = TypeAdapter[Any](_lenient(model, as_key, as_text))
    with explained(built_in):
        tables = adapter.dump_python(adapter.validate_python(file), exclude_unset=True)
    paths = [str(path).partition(".") for path in as_list(header.get("remove", []))]
    remove = [(as_id(table), as_key(name)) if name else (as_id(table),) for table, _, name in paths]
    return Override(tables, remove)


def _lenient(shape: Any, as_key: Spelling, as_text: Spelling) -> Any:
    """The type `shape` with every field optional, no bounds, and validators that fix spelling."""
    shape = bare(shape)
    inner = partial(_lenient, as_key=as_key, as_text=as_text)
    if get_origin(shape) is list:
        return Annotated[list[inner(get_args(shape)[0])], BeforeValidator(as_list)]  # type: ignore
    if not _is_table(shape):
        return Annotated[Any, BeforeValidator(lambda value: _as_value(value, shape, as_text))]
    if get_origin(shape):
        entry = get_args(shape)[1]
        keys = partial(_as_table, as_key=as_key, dotted=not _is_table(bare(entry)))
        return Annotated[dict[str, inner(entry)], BeforeValidator(keys)]  # type: ignore
    written = {name: field for name, field in shape.model_fields.items() if field.repr}
    fields: Tables = {name: (inner(field.annotation), None) for name, field in written.items()}
    keys = partial(_as_table, as_key=as_id, known=fields.keys() - _HEADER)
    model = create_model(shape.__name__, __config__={"extra": "forbid"}, **fields)
    return Annotated[model, BeforeValidator(keys)]


def _is_table(shape: Any) -> bool:
    return get_origin(shape) in (dict, Mapping) or hasattr(shape, "model_fields")


def _as_value(value: object, shape: Any, as_text: Spelling) -> object:
    if shape is str and isinstance(value, bool):
        return "on" if value else "off"
    if shape is str and isinstance(value, str):
        return as_text(value)
    if shape is str or isinstance(value, dict | list):
        raise ShapeError('this must be one value, with words in "quotes".')
    if shape in (int, float) and isinstance(value, bool):
        raise ShapeError("this must be a number.")
    return as_id(value) if isinstance(value, str) and get_origin(shape) is Literal else value


def _as_table(
    value: object, as_key: Spelling, known: Collection[str] | None = None, dotted: bool = False
) -> Tables:
    """`known` lists the keys of a table that has fixed ones."""
    if not isinstance(value, dict):
        keys = ", ".join(f"{name} = ..." for name in sorted(known or ()))
        how = "Give it a [heading]" if known is None else f"Write it as NAME = {{ {keys} }}"
        raise ShapeError(f"this must be a table. {how}.")
    entries: Tables = {}
    for name, entry in value.items():
        # Without its quotes, TOML reads the key "event.variant" as a table.
        if dotted and isinstance(entry, dict):
            entries |= {f"{name}.{variant}": inner for variant, inner in entry.items()}
        else:
            entries[name] = entry
    table: Tables = {}
    for given, entry in entries.items():
        name = as_key(given)
        if not name or max(map(len, given.split("."))) > limits.NAME:
            raise ShapeError(f"a name needs 1 to {limits.NAME} characters. Rename it.", given)
        if name in _HEADER:
            raise ShapeError("move this line to the top of the file, above any [table].", name)
        if known is not None and name not in known:
            # Pydantic refuses every such key, and hands this back as its input.
            entry = ShapeError(f"there is no such key here. {suggestion(name, known)}")
        elif name in table:
            both = (first := table[name], entry)
            if not all(isinstance(each, dict) for each in both) or first.keys() & entry.keys():
                raise ShapeError(f"this is {name} a second time. Keep one of them.", given)
            entry = first | entry
        table[name] = entry
    return table
