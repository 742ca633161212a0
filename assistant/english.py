"""The little English grammar that Raven's code needs. Its sentences are in grammars/."""

import re

ARTICLES = ("a", "an", "the", "some", "my", "our", "your")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")

_ARTICLE = re.compile(rf"^({'|'.join(ARTICLES)}) ", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?\u2026])(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!\bMrs\.)\s+")
# The sound decides between "a" and "an": an hourglass, a unicorn, an uninvited guest.
_VOWEL_SOUND = re.compile(r"(?!uni[^mn]|u[bfkrst][aeiou]|eu|ewe|one\b)[aeiou]|hour|heir|hon(es|o)")


def indefinite_article(name: str) -> str:
    return "an" if _VOWEL_SOUND.match(name) else "a"


def without_article(words: str) -> str:
    return _ARTICLE.sub("", words)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(" ".join(text.split())) if sentence]
