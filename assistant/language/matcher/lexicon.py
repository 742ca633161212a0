"""The matcher's word lists and its table of intents, from grammars/en/matcher/."""

import tomllib
from functools import cache

from assistant.builtin import GRAMMARS, read_rows
from assistant.game.rules import Entry

DATA = GRAMMARS / "matcher"


class Lexicon(Entry):
    """lexicon.toml explains each list."""

    spellings: dict[str, str]
    stand_ins: dict[str, str]
    repairs: dict[str, list[str]]
    numbers: dict[str, dict[str, int]]
    fate: dict[str, list[str]]
    aliases: dict[str, list[str]]
    cards: list[str]
    deeds: list[str]
    words: dict[str, frozenset[str]]


class Intent(Entry):
    """What one class of the classifier means. intents.toml explains each field."""

    commands: list[str]
    slots: list[str] = []
    needs: list[str] = []
    only_if_offered: bool = False
    answers: dict[str, str] = {}
    then_roll: bool = False
    settings: list[str] = []
    not_alone: list[str] = []
    picks: str | None = None


@cache
def lexicon() -> Lexicon:
    lists = tomllib.loads((DATA / "lexicon.toml").read_text("utf-8"))
    lists["words"]["fillers"] += read_rows("fillers.txt")[0]
    for _, *alike, last in read_rows("homophones.txt"):
        lists["numbers"]["homophones"] |= dict.fromkeys(alike, int(last)) if last.isdigit() else {}
    return Lexicon.model_validate(lists)


def words(name: str) -> frozenset[str]:
    return lexicon().words[name]


@cache
def _listed_intents() -> dict[str, Intent]:
    tables = tomllib.loads((DATA / "intents.toml").read_text("utf-8"))
    return {label: Intent(**{"commands": [label], **table}) for label, table in tables.items()}


@cache
def intent(label: str) -> Intent:
    return _listed_intents().get(label) or Intent(commands=[] if is_talk(label) else [label])


def is_talk(label: str) -> bool:
    return label.startswith("talk_") and label != "talk_to"
