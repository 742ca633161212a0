"""Tags the heroes, monsters, names and dice faces in a line.

The network sees only each entity's kind, so a family's own monsters need no refitting.
"""

from collections.abc import Container, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from assistant.game.moves import Command, Word
from assistant.language.matcher import tokens as tokenizer
from assistant.language.matcher.context import Context
from assistant.language.matcher.lexicon import lexicon, words
from assistant.language.matcher.numerals import tag_numbers
from assistant.language.matcher.tokens import Token, Tokens, join, phrases, standard, word_at
from assistant.language.phrasebook import Phrasebook

Entities = Mapping[str, tuple[str, Word]]  # wording -> kind and value
_SLOTS = ("game", "preset", "colour", "special", "hero", "monster")
_LIKE_A_NAME, _LIKE_A_WORD = 0.66, 0.76  # difflib's ratio
_A_CHARACTER = "troll"
_SHORTEST_TYPO = 4  # letters


@lru_cache(maxsize=8)
def own_wordings(book: Phrasebook, built_in: frozenset[str]) -> Mapping[str, Command]:
    """The sentences that the network was never fitted on, such as a family's own."""
    grammar = book.grammar
    return {
        standard(sentence): command
        for table in (grammar.commands, grammar.typed)
        for entry, templates in table.items()
        for pattern in grammar.patterns(templates)
        if f"{entry}: {pattern}" not in built_in and "{text}" not in pattern
        for sentence, command in book.expand(entry, [pattern])
    }


def tag_wordings(tokens: Tokens, wordings: Mapping[str, Command]) -> list[Token]:
    """The line with one token for each of these wordings that is in it."""
    return [
        replace(join(span, kind="wording"), command=command) if command else span[0]
        for span, command in phrases(tokens, wordings)
    ]


def tag(
    tokens: Tokens, context: Context, common: Container[str], english: Container[str]
) -> list[Token]:
    """`common` words are taken as they stand. Other `english` words may be a misheard name."""
    names = {standard(h.name): ("name", h.id) for h in context.heroes if h.name}
    entities = {**_entities(context.book), **{f"{name}s": v for name, v in names.items()}, **names}
    # Otherwise Mama or Grandpa would be taken for someone in the room, and Dash for a minus.
    cast = {w for name in context.cast for w in standard(name).split()} - words("function_words")
    cast -= names.keys() | {w for w, (kind, _) in entities.items() if kind in ("hero", "monster")}
    tokens = [replace(t, text=_A_CHARACTER) if t.text in cast else t for t in tokens]
    tokens = [
        token if token.text in common else _respell(token, entities, names, english)
        for token in tokens
    ]
    tagged: list[Token] = []
    for span, found in phrases(tokens, entities):
        # A child may be called Will.
        is_verb = span[0].text in words("verbs_and_names") and (
            word_at(tagged, len(tagged) - 1) in words("pronouns")
            or (tagged and tagged[-1].kind != "word")
        )
        tagged += [join(span, kind=found[0], value=found[1])] if found and not is_verb else span
    marked = tokenizer.mark_negations(tokenizer.mark_repairs(tag_numbers(tagged)))
    return tokenizer.without_stutters(marked)


def _respell(token: Token, entities: Entities, names: Entities, english: Container[str]) -> Token:
    """A word that was mistyped or misheard, as the nearest one that means something here."""
    word = token.text
    if token.kind != "word" or any(word in wording.split() for wording in entities):
        return token
    sounds = {sound_of(name): name for name in names}
    if near := get_close_matches(sound_of(word), sounds, 1, _LIKE_A_NAME):
        same_start = near[0][:1] == sound_of(word)[:1]
        # In a long word, two thirds of the letters match by chance.
        is_close = len(word) <= _SHORTEST_TYPO or get_close_matches(
            sound_of(word), near, 1, _LIKE_A_WORD
        )
        if same_start and is_close and abs(len(near[0]) - len(sound_of(word))) <= 1:
            return replace(token, text=sounds[near[0]])
    if len(word) < _SHORTEST_TYPO or word in english:
        return token
    near = get_close_matches(word, [*entities, *words("keywords")], 1, _LIKE_A_WORD)
    return replace(token, text=near[0]) if near else token


def sound_of(word: str) -> str:
    """Evens out the usual ways to spell one name: Kate and Cate, Sophie and Sofia."""
    for letters, sound in (("ph", "f"), ("ck", "k"), ("ch", "k"), ("c", "k"), ("y", "i")):
        word = word.replace(letters, sound)
    return word.removesuffix("h")


@lru_cache(maxsize=8)
def _entities(book: Phrasebook) -> Entities:
    table: dict[str, tuple[str, Word]] = {}
    if "at_will" in book.by_name:
        table |= {standard(card): ("card", card) for card in lexicon().cards}
    if "fate" in book.fillings:
        table |= {w: ("fate", face) for face, listed in lexicon().fate.items() for w in listed}
    for slot in _SLOTS:
        for value, wording in book.fillings.get(slot, ()):
            for alias in [*lexicon().aliases.get(str(value), ()), *book.grammar.sounds(wording)]:
                table.setdefault(standard(alias), (slot, value))
                if slot in ("hero", "monster"):
                    table.setdefault(f"{standard(alias)}s", (slot, value))
            table[standard(wording)] = (slot, value)
    return table
