"""A family's own lines, story questions and adventures. They are said before Raven's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.content.game_content import GameContent
from assistant.content.overrides.normalize import Override, as_id, normalized
from assistant.content.overrides.problems import Problem, raise_if_any, shown, suggestion
from assistant.content.overrides.validation import explained
from assistant.content.placeholders import (
    EVENT_TABLES,
    LISTED,
    TITLE,
    allowed_placeholders,
    event_of,
    event_wordings,
    placeholders,
)
from assistant.content.tables import Key, Tables, joined, merged, values_in
from assistant.language.narrator import PLACEHOLDER
from assistant.language.script import Script
from assistant.language.typed import printable

_LOOSE_PLACEHOLDER = re.compile(r"\{([^{}:]*):?([^{}]*)\}")
_FORMS = {"a", "the", "or", "said"}
_SPARE_WORDS = 3  # what a busy reply still has room for
_MOST_REPLY_WORDS = 99


def spoken_override(file: Tables, built_in: GameContent, others: Sequence[GameContent]) -> Override:
    """Skips events that only `others` have, the other games that a common file is for."""
    override = normalized(file, Script, vars(built_in.script), _as_key, _as_wording)
    tables, allowed, problems = override.tables, allowed_placeholders(built_in), []
    elsewhere = {event for other in others for event in allowed_placeholders(other)}
    for key, table in _tables_of_events(tables):
        for entry in list(table):
            if (event := event_of(entry)) in allowed or (key[0], entry) == ("adventures", TITLE):
                continue
            del table[entry]
            if event not in elsewhere:
                fix = suggestion(event, allowed, f"The events are listed in {LISTED}")
                problems.append(Problem((*key, entry), f"there is no such event. {fix}"))
    for key, wording in values_in({name: tables[name] for name in tables if name != "cues"}):
        if key[0] == "names":
            known = placeholders(built_in.script.names.get(key[1], ""))
        else:
            known = allowed.get(key[-1], set()) | allowed.get(event_of(key[-1]), set())
        if message := _wording_problem(wording, known):
            problems.append(Problem(key, message))
    raise_if_any(problems)
    return override


def _as_key(name: str) -> str:
    return ".".join(map(as_id, name.split(".", 1)))


def _as_wording(text: str) -> str:
    def respell(found: re.Match[str]) -> str:
        form = found[2].strip()
        if "/" not in form:
            form = re.sub(r"\ban\b", "a", form.lower())  # the narrator chooses between the two
        return f"{{{as_id(found[1])}{':' * bool(form)}{form}}}"

    return _LOOSE_PLACEHOLDER.sub(respell, printable(text))


def _tables_of_events(tables: Tables) -> Iterator[tuple[Key, Tables]]:
    for name in (*EVENT_TABLES, "cues"):
        if name == "adventures":
            yield from (((name, story), beats) for story, beats in tables.get(name, {}).items())
        else:
            yield (name,), tables.get(name, {})


def _wording_problem(wording: str, known: set[str]) -> str | None:
    if unknown := placeholders(wording) - known:
        wrong = f"{{{min(unknown)}}}"
        fix = suggestion(wrong, (f"{{{name}}}" for name in known))
        return f'"{shown(wording)}" has {wrong}, which is not known here. {fix}'
    for name, form in PLACEHOLDER.findall(wording):
        if "/" not in form and not set(form.split()) <= _FORMS:
            fix = "After the colon write a, the, or, said, or two forms like hit/hits."
            return f"Raven does not know how to say {{{name}:{shown(form)}}}. {fix}"
    if set(PLACEHOLDER.sub("", wording)) & set("{}"):
        return f'"{shown(wording)}" has a stray brace. Write them like {{hero}}.'
    return None if any(map(str.isalnum, wording)) else "a wording has no words. Take it out."


def with_spoken(content: GameContent, overrides: Sequence[Override]) -> GameContent:
    """Raises InvalidFile."""
    tables = content.script.model_dump()
    for override in overrides:
        tables = merged(
            override.removed_from(tables),
            override.tables,
            lambda _, old, new: joined(new, old) if isinstance(old, list) else new,
        )
        added = override.tables.get("adventures", {})
        titles = {name: {TITLE: name.replace("_", " ").title()} for name in added}
        tables["adventures"] = merged(titles, tables["adventures"])
    raise_if_any(
        Problem(("remove",), f"Raven needs {table}.{min(lost)}. Give it a wording.")
        for table in ("lines", "names")
        if (lost := getattr(content.script, table).keys() - tables[table].keys())
    )
    with explained(tables):
        return _with_room(replace(content, script=Script.model_validate(tables)), overrides)


def _with_room(content: GameContent, overrides: Sequence[Override]) -> GameContent:
    """Flourishes and story prompts need room in a reply, so it grows to fit a family's."""
    wordings = (found for override in overrides for found in event_wordings(override.tables))
    lengths = [len(text.split()) for key, text in wordings if key[0] in ("colour", "questions")]
    extra = max(lengths, default=0) - _SPARE_WORDS
    usual = (content.built_in or content).game.rules.pace.reply_words
    if extra <= 0 or content.game.rules.pace.reply_words != usual:
        return content
    words = min(_MOST_REPLY_WORDS, usual + extra)
    return content.with_rules(merged(content.rules, {"pace": {"reply_words": words}}))
