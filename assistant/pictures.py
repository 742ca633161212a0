"""Finds a picture by its name: one of the page's drawings, or else an emoji."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from assistant.builtin import GRAMMARS
from assistant.english import ARTICLES

_SHEETS = Path(__file__).with_name("web") / "page"
_FAMILIES = ("character", "place", "thing", "monster", "hero")  # in pictures.js's order
_SYMBOL = re.compile(r'<symbol id="([a-z]+)-([^"]+)"')
_FIRST_PICTOGRAPH = "\u2600"


@cache
def sheets() -> list[str]:
    """The SVG files that hold the drawings."""
    texts = (path.read_text("utf-8") for path in sorted(_SHEETS.glob("*.svg")))
    return [text for text in texts if _SYMBOL.search(text)]


@cache
def drawings() -> dict[str, str]:
    """Each drawing's symbol, by its name: "monster-wolf" for "wolf"."""
    found = [symbol for sheet in sheets() for symbol in _SYMBOL.findall(sheet)]
    return {
        name: f"{family}-{name}"
        for wanted in reversed(_FAMILIES)
        for family, name in found
        if family == wanted and name != "other"
    }


@cache
def _listed() -> Mapping[str, str]:
    listed: dict[str, str] = tomllib.loads((GRAMMARS / "screen.toml").read_text("utf-8"))["emoji"]
    return listed


def names_in(phrase: str) -> list[str]:
    """What a picture of "a polar bear" might be called, the likeliest first."""
    words = [word for word in phrase.lower().split() if word not in ARTICLES]
    names = ["_".join(words), *reversed(words)]
    forms = (form for name in names for form in (name, name.removesuffix("s")))
    return list(dict.fromkeys(filter(None, forms)))


def emoji_for(names: Iterable[str]) -> dict[str, str]:
    """Those that screen.toml lists, and those that Unicode has by the same name."""
    found = {}
    for name in names:
        for wording in (f"{name} face", name):
            with suppress(KeyError, ValueError):
                if (sign := unicodedata.lookup(wording.replace("_", " "))) >= _FIRST_PICTOGRAPH:
                    found[name] = sign
        found |= {name: _listed()[name]} if name in _listed() else {}
    return found


def picture_for(phrase: str) -> str | None:
    """The name of the drawing or emoji that best shows these words, if there is one."""
    return next((n for n in names_in(phrase) if n in drawings() or emoji_for([n])), None)
