"""A family's own ways to say things. They add wordings for commands, never new commands."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any

from assistant.builtin import GRAMMARS
from assistant.content.game_content import GameContent
from assistant.content.overrides import limits
from assistant.content.overrides.normalize import Override, as_id, normalized
from assistant.content.overrides.problems import (
    InvalidFile,
    Problem,
    raise_if_any,
    shown,
    suggestion,
)
from assistant.content.overrides.templates import (
    TOO_MANY,
    as_spoken,
    as_template,
    check_templates,
    templates_in,
)
from assistant.content.overrides.validation import explained
from assistant.content.tables import Key, Tables, joined, merged, values_in
from assistant.errors import UserError
from assistant.game.moves import Word
from assistant.game.seats import LONGEST_NAME
from assistant.language.grammar import Grammar
from assistant.language.phrasebook import Phrasebook, describe
from assistant.language.typed import as_name, printable

_ALWAYS_OURS = ("undo", "stop", "help")  # a child must always be able to say these
_FIXED_SLOT = re.compile(r"\s+(\w+)\s*=")
_SPELLINGS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("parts", "commands", "typed"), as_template),
    **dict.fromkeys(("words", "sounds_like", "manners"), as_spoken),
    "suggested_names": as_name,
}


def heard_override(file: Tables, built_in: GameContent, others: Sequence[GameContent]) -> Override:
    """Skips entries that only `others` have, the other games that a common file is for."""
    override = normalized(file, Grammar, vars(built_in.grammar), _as_key, printable)
    tables, problems = override.tables, []
    for name in tables.keys() & _SPELLINGS:
        tables[name] = _respelled(tables[name], _SPELLINGS[name])
    for table, kind in (("words", "slot"), ("commands", "command"), ("typed", "command")):
        known = _names(built_in, kind)
        for key in [key for key in tables.get(table, {}) if key.split(" ")[0] not in known]:
            del tables[table][key]
            if not any(key.split(" ")[0] in _names(other, kind) for other in others):
                ours = GRAMMARS / "heard" / f"{built_in.game.name}.toml"
                fix = suggestion(key.split(" ")[0], known, f"Raven's own file has them: {ours}")
                problems.append(Problem((table, key), f"there is no such {kind}. {fix}"))
    raise_if_any([*problems, *_word_problems(tables)])
    return override


def _as_key(key: str) -> str:
    """`Special special = Fire Breath` is `special special=fire_breath`."""
    name, *rest = map(as_id, _FIXED_SLOT.split(key))
    return " ".join([name, *map("=".join, zip(rest[::2], rest[1::2], strict=True))])


def _respelled(value: Any, spell: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _respelled(inner, spell) for key, inner in value.items()}
    return list(map(spell, value)) if isinstance(value, list) else spell(value)


def _names(content: GameContent, kind: str) -> set[str]:
    grammar = content.grammar
    if kind == "slot":
        return {*content.slots((), naming=False), *grammar.words}
    return {key.split(" ")[0] for key in (*grammar.commands, *grammar.typed)}


def _word_problems(tables: Tables) -> Iterator[Problem]:
    for word, spellings in tables.get("sounds_like", {}).items():
        if "_" in word or not 1 <= len(spellings) <= limits.SPELLINGS:
            message = f"give one word on each line, with 1 to {limits.SPELLINGS} spellings."
            yield Problem(("sounds_like", word), message)
    for key, text in values_in(tables):
        if key[0] in ("words", "sounds_like") and not text:
            yield Problem(key, "a wording has no words. Take it out.")
        if key[0] == "suggested_names" and (len(text) > LONGEST_NAME or not as_spoken(text)):
            yield Problem(key, f'"{shown(text)}" is not allowed: give 1 to {LONGEST_NAME} letters.')


def with_heard(content: GameContent, overrides: Sequence[Override]) -> GameContent:
    """Also checks that no name in the rules makes a sentence ambiguous. Raises InvalidFile."""
    tables = content.grammar.model_dump()
    for override in overrides:
        words = _with_usual_words(override.tables.get("words", {}), content.grammar)
        tables = merged(override.removed_from(tables), override.tables | {"words": words}, _join)
    with explained(tables):
        grammar = Grammar.model_validate(tables)
    # With every colour and name in play, so that no clash waits for a second wizard.
    slots = replace(content, grammar=grammar).slots(content.game.rules.colours, naming=True)
    check_templates(grammar, slots, overrides)
    try:
        grammar = _with_claims(grammar, slots, overrides)
        book = Phrasebook(grammar, slots).whole()
        if overrides:
            usual = Phrasebook(_with_claims(content.grammar, slots, ()), slots).whole()
            raise_if_any(_command_problems(book, usual, overrides))
            _check_sounds(book, grammar, overrides)
    except UserError as clash:  # it quotes the sentence, and names both commands
        raise InvalidFile(Problem((), f"{clash}.")) from None
    return replace(content, grammar=grammar)


def _with_claims(
    grammar: Grammar, slots: Mapping[str, Sequence[Word]], overrides: Sequence[Override]
) -> Grammar:
    """Marks the sentences that the family's entries take from Raven's. The rest may still clash."""
    expand = Phrasebook(grammar.model_copy(update={"commands": {}}), slots).expand
    templates = [found for override in overrides for found in templates_in(override.tables)]
    ours = [found for found in templates_in(vars(grammar)) if found[0][1] in _ALWAYS_OURS]
    entries = defaultdict(set)
    for (_, entry), template in [*templates, *ours] if templates else ():
        for sentence, _command in expand(entry, [template]):
            entries[sentence.replace("'", "")].add(entry)
    # A family's preset may be called "mission" or "quest".
    stories = (each for each in grammar.commands.items() if each[0].split()[0] == "quest")
    taken = {sentence for each in stories for sentence, _ in expand(*each)}
    for sentence, _command in expand("preset", grammar.commands.get("preset", [])):
        if sentence in taken:
            entries[sentence.replace("'", "")].add("preset")
    claimed = {sentence: wanted.pop() for sentence, wanted in entries.items() if len(wanted) == 1}
    return grammar.model_copy(update={"claimed": claimed})


def _with_usual_words(words: Tables, usual: Grammar) -> Tables:
    """Another word for the goblin does not stop it being a goblin."""
    return {
        slot: {
            value: joined(usual.wordings(slot, int(value) if value.isdecimal() else value), more)
            for value, more in values.items()
        }
        for slot, values in words.items()
    }


def _join(key: Key, old: Any, new: Any) -> Any:
    if key[0] == "parts":
        return f"({old}|{new})"
    if key[0] == "suggested_names":
        return joined(new, old)
    return joined(old, new) if isinstance(old, list) else new


def _command_problems(
    book: Phrasebook, usual: Phrasebook, overrides: Sequence[Override]
) -> Iterator[Problem]:
    for key, template in (found for each in overrides for found in templates_in(each.tables)):
        sentences = [sentence for sentence, _ in book.expand(key[1], [template])]
        if not all(sentences):
            yield Problem(key, f'"{shown(template)}" can be said with no words. Add one.')
        elif any("{" in (s.removesuffix(" {text}") if key[0] == "typed" else s) for s in sentences):
            yield Problem(key, "{text} can only come last, after other words, and under [typed].")
    real = usual.commands
    if unreal := min(book.commands - real, key=describe, default=None):
        fix = suggestion(describe(unreal), (describe(c) for c in real if c.name == unreal.name))
        message = f"a wording would mean {describe(unreal)}, which is no move. {fix}"
        yield Problem(("commands", unreal.name), message)
    if lost := usual.wordings.keys() - book.wordings.keys():
        move = min(map(describe, lost))
        place = ("remove",) if any(each.remove for each in overrides) else ("commands",)
        yield Problem(place, f"that leaves no way to say {move}. Give it a wording.")


def _check_sounds(book: Phrasebook, grammar: Grammar, overrides: Sequence[Override]) -> None:
    """No two commands may sound alike because of a family's [sounds_like]."""
    respelled = {word for each in overrides for word in each.tables.get("sounds_like", ())}
    commands = {s: command for command, sentences in book.wordings.items() for s in sentences}
    spellings = (map(grammar.spellings, sentence.split()) for sentence in commands)
    if sum(prod(map(len, words)) for words in spellings) > limits.GAME_SENTENCES:
        raise InvalidFile(TOO_MANY)
    first: dict[str, str] = {}
    for sentence in commands if respelled else ():
        for other in (first.setdefault(sound, sentence) for sound in grammar.sounds(sentence)):
            causes = respelled.intersection(f"{sentence} {other}".replace("'", "").split())
            if commands[other] != commands[sentence] and causes:
                message = f'"{sentence}" and "{other}" would sound the same. Try another spelling.'
                raise InvalidFile(Problem(("sounds_like", min(causes)), message))
