"""Takes a name, an age or a child's own idea from the words that the network has marked."""

from itertools import dropwhile, groupby

from assistant.language.matcher.tokens import Tokens, as_written, said
from assistant.language.typed import as_name

_MOST_NAME_WORDS, _MOST_IDEA_WORDS = 4, 8
_AGES = range(2, 100)
_PUNCTUATION = ' .,!?:;"\u201c\u201d'


def read_name(tokens: Tokens) -> str | None:
    """The name in "um, my name is mia rose, please", with its capitals."""
    found = _own_words(tokens)
    return " ".join(map(as_name, found)) if 0 < len(found) <= _MOST_NAME_WORDS else None


def read_idea(tokens: Tokens) -> str | None:
    """The thing in "I think it's a sparkly stone"."""
    found = list(dropwhile(lambda word: word.lower() in ("my", "our"), _own_words(tokens)))
    return as_name(" ".join(found)) if 0 < len(found) <= _MOST_IDEA_WORDS else None


def read_age(tokens: Tokens) -> int | None:
    numbers = [int(token.value) for token in said(tokens, "number") if not token.own]
    return next((number for number in numbers if number in _AGES), None)


def _own_words(tokens: Tokens) -> list[str]:
    """The last run of marked words, once if it was said twice."""
    runs = [list(run) for is_own, run in groupby(tokens, lambda token: token.own) if is_own]
    pieces = as_written(runs[-1]).split() if runs else []
    found = [word for piece in pieces if (word := piece.strip(_PUNCTUATION))]
    half = len(found) // 2
    return found[:half] if found[:half] == found[half:] else found
