"""Emoji for what has no drawing: a riddle's answers, or a picture in a parent's own quest."""

import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress

from assistant.english import ARTICLES

_FIRST_PICTOGRAPH = "\u2600"


def names_in(phrase: str) -> list[str]:
    """What a picture of "a polar bear" might be called, the likeliest first."""
    words = [word for word in phrase.lower().split() if word not in ARTICLES]
    names = ["_".join(words), *reversed(words)]
    forms = (form for name in names for form in (name, name.removesuffix("s")))
    return list(dict.fromkeys(filter(None, forms)))


def emoji_for(names: Iterable[str], listed: Mapping[str, str]) -> dict[str, str]:
    """Those that screen.toml lists, and those that Unicode has by the same name."""
    found = {}
    for name in names:
        for wording in (f"{name} face", name):
            with suppress(KeyError, ValueError):
                if (sign := unicodedata.lookup(wording.replace("_", " "))) >= _FIRST_PICTOGRAPH:
                    found[name] = sign
        found |= {name: listed[name]} if name in listed else {}
    return found
