"""A line as a list of words in their standard spellings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from assistant.game.moves import Command, Word
from assistant.language.matcher.lexicon import lexicon, words
from assistant.language.typed import plain_words

T = TypeVar("T")
WEAK, STRONG = 1, 2  # "no wait" may be a correction; "I meant" is one
_LONGEST_PHRASE = 8  # words


@dataclass(frozen=True)
class Token:
    text: str  # one word, or the words of one entity
    written: str = ""  # as it was typed, for a name
    kind: str = "word"  # or an entity, such as number, fate, monster, hero or name
    value: Word = ""
    repair: int = 0  # WEAK or STRONG on the words of a self-correction
    negated: bool = False  # "not the wolf"
    own: bool = False  # part of a name or an idea that a child is giving
    command: Command | None = None  # what a family's own wording stands for


Tokens = Sequence[Token]


def tokenize(text: str) -> list[Token]:
    """Contractions are spelled out, and "um" is dropped unless it is all there is."""
    tokens = [
        Token(word, "" if place else piece)
        for piece in _pieces(text)
        for place, word in enumerate(plain_words(piece).split())
    ]
    respelled: list[Token] = []
    for span, spelling in phrases(tokens, lexicon().spellings):
        if spelling is None:
            respelled += span
        else:
            first, *rest = spelling.split()
            respelled += [join(span, text=first), *map(Token, rest)]
    return [token for token in respelled if token.text not in words("fillers")] or respelled


def _pieces(text: str) -> list[str]:
    """A long dash among words is punctuation, and not the two minuses that it is alone."""
    return text.replace(",", ", ").replace(" \u2014 ", " ").split()


def standard(text: str) -> str:
    return text_of(tokenize(text))


def content_words(text: str) -> set[str]:
    return set(standard(text).split()) - words("function_words")


def text_of(tokens: Tokens) -> str:
    return " ".join(token.text for token in tokens)


def as_written(tokens: Tokens) -> str:
    return " ".join(token.written for token in tokens if token.written)


def join(span: Tokens, *, text: str = "", kind: str = "word", value: Word = "") -> Token:
    return Token(text or text_of(span), as_written(span), kind, value)


def phrases(tokens: Tokens, table: Mapping[str, T]) -> Iterator[tuple[Tokens, T | None]]:
    """The line in pieces: each longest phrase of the table with its value, or a token with None."""
    start = 0
    while start < len(tokens):
        end, found, phrase = start + 1, None, ""
        for stop, token in enumerate(tokens[start : start + _LONGEST_PHRASE], start + 1):
            if token.kind != "word":
                break
            phrase = f"{phrase} {token.text}" if phrase else token.text
            if (value := table.get(phrase)) is not None:
                end, found = stop, value
        yield tokens[start:end], found
        start = end


def word_at(tokens: Tokens, place: int) -> str:
    return tokens[place].text if 0 <= place < len(tokens) else ""


def kind_at(tokens: Tokens, place: int) -> str:
    return tokens[place].kind if 0 <= place < len(tokens) else ""


def mentions(tokens: Tokens, word_list: str) -> bool:
    return any(token.text in words(word_list) for token in tokens)


def said(tokens: Tokens, *kinds: str) -> list[Token]:
    """The entities of these kinds that were neither negated nor taken back."""
    found: list[Token] = []
    repaired = False
    for token in tokens:
        repaired = repaired or bool(token.repair)
        if token.kind in kinds and not token.negated:
            found, repaired = [token] if repaired else [*found, token], False
    return found


@cache
def _repairs() -> dict[str, int]:
    strengths = {"none": 0, "weak": WEAK, "strong": STRONG}
    return {p: strengths[name] for name, listed in lexicon().repairs.items() for p in listed}


def mark_repairs(tokens: Tokens) -> list[Token]:
    marked = [
        replace(token, repair=strength) if strength else token
        for span, strength in phrases(tokens, _repairs())
        for token in span
    ]
    # In "no pluses", "no" is a count.
    return [
        replace(token, repair=0) if token.text == "no" and _is_counted(marked, place + 1) else token
        for place, token in enumerate(marked)
    ]


def _is_counted(tokens: Tokens, place: int) -> bool:
    word = word_at(tokens, place)
    return word in words("fate_plurals") or word in words("treasure") | words("units")


def mark_negations(tokens: Tokens) -> list[Token]:
    """A negation reaches the next entity, across words such as "the"."""
    marked, negating = [], False
    for place, token in enumerate(tokens):
        if token.kind == "word":
            instead = token.text == "of" and word_at(tokens, place - 1) == "instead"
            carries_on = negating and token.text in words("after_not")
            negating = token.text == "not" or instead or carries_on
        elif negating:
            token = replace(token, negated=True)
            negating = token.kind in ("number", "nth", "colour") and kind_at(tokens, place + 1) in (
                "fate",
                "monster",
                "hero",
            )
        marked.append(token)
    return marked


def without_stutters(tokens: Tokens) -> list[Token]:
    return [
        token
        for place, token in enumerate(tokens)
        if token.kind != "word" or token.text != word_at(tokens, place - 1)
    ]
