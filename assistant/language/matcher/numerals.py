"""Finds the numbers in a line, and the names of dice."""

from functools import cache

from assistant.english import ORDINALS
from assistant.language.matcher.lexicon import lexicon, words
from assistant.language.matcher.tokens import Token, Tokens, join, kind_at, phrases, word_at
from assistant.language.numbers import number_words

_SIDES = (2, 4, 6, 8, 10, 12, 20, 100)


def _spelled(number: int) -> str:
    return number_words(number).replace("-", " ")


@cache
def _numerals() -> dict[str, tuple[str, int]]:
    numbers = lexicon().numbers
    table = {_spelled(number): ("number", number) for number in range(101)}
    table |= {word: ("number", value) for word, value in numbers["other"].items()}
    table |= {word: ("number", value) for word, value in numbers["plurals"].items()}
    table |= {word: ("nth", value) for value, word in enumerate(ORDINALS, 1)}
    for sides in _SIDES:
        for frame in ("d {}", "dee {}", "{} sided", "{} sided die", "{} sided dice", "{} sider"):
            table[frame.format(_spelled(sides))] = ("die", sides)
    return table


def tag_numbers(tokens: Tokens) -> list[Token]:
    tagged = [
        join(span, kind=found[0], value=found[1]) if found else span[0]
        for span, found in phrases(tokens, _numerals())
    ]
    return [_as_homophone(tagged, place) or token for place, token in enumerate(tagged)]


def _as_homophone(tokens: Tokens, place: int) -> Token | None:
    """A recogniser writes "to pluses" and "I got a for". Elsewhere those words are not numbers."""
    value = lexicon().numbers["homophones"].get(tokens[place].text)
    if value is None or tokens[place].kind != "word":
        return None
    before, after = word_at(tokens, place - 1), word_at(tokens, place + 1)
    counts_faces = value <= 2 and kind_at(tokens, place + 1) == "fate"
    is_called = before in words("before_a_roll") and after in ("", "and")
    counts_units = value == 4 and after in words("counted")
    if counts_faces or counts_units or is_called or len(tokens) == 1:
        return Token(_spelled(value), tokens[place].written, "number", value)
    return None
