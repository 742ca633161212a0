"""The thing in a child's idea. Only listed words are said back, so none is rude or misheard."""

from collections.abc import Iterable, Iterator
from functools import cache

from assistant.english import indefinite_article
from assistant.language.typed import plain_words
from assistant.story.answering import shares_a_word, word_lists

# How Raven says each one back. A child's own thing is preferred to one that is just there.
_OWN = {"my": "your", "our": "your", "a": "a", "an": "a", "some": "some"}
_LONGEST = 3  # words in a listed thing


@cache
def _listed() -> frozenset[str]:
    return frozenset(word_lists()["things"])


@cache
def _leads() -> frozenset[str]:
    return frozenset([*word_lists()["before_a_thing"], *_OWN])


def thing_in(words: str, besides: Iterable[str]) -> str | None:
    """As Raven would say it: "your red blanket". It is none of those named `besides`."""
    others = list(besides)
    found = [
        (is_own, said)
        for noun, is_own, said in _things(plain_words(words).split())
        if not any(shares_a_word(noun, other) for other in others)
    ]
    return max(found, key=lambda thing: thing[0])[1] if found else None


def _things(words: list[str]) -> Iterator[tuple[str, bool, str]]:
    """Each noun, whether it is the child's own, and its phrase."""
    end = len(words)
    while end:
        starts = range(max(0, end - _LONGEST), end)
        start = next((n for n in starts if _is_listed(" ".join(words[n:end]))), None)
        if start is None:
            end -= 1
            continue
        noun = " ".join(words[start:end])
        while start and words[start - 1] in word_lists()["adjectives"]:
            start -= 1
        phrase = " ".join(words[start:end])
        # A word that is on no list, as in "my bobble hat", is left out.
        if start > 1 and words[start - 2] in _OWN and words[start - 1] not in _leads():
            start -= 1
        before = words[start - 1] if start else ""
        # Without such a word before it, it may be a verb: "I stick it on".
        if before in _leads():
            article = _OWN.get(before, "the")
            article = indefinite_article(phrase) if article == "a" else article
            yield noun, before in _OWN, f"{article} {phrase}"
        end = start


def _is_listed(noun: str) -> bool:
    return not _listed().isdisjoint({noun, noun.removesuffix("s"), noun.removesuffix("es")})
