"""Reads a TOML file, however an editor saved it."""

import json
import re
import stat
import unicodedata
from pathlib import Path

from assistant.content.overrides import limits
from assistant.content.overrides.problems import InvalidFile, Problem, raise_if_any, shown
from assistant.content.overrides.syntax import parse
from assistant.content.tables import Tables, values_in, words_in

_NOT_UNICODE = re.compile("(?m)^.*[\udc80-\udcff].*")  # a line, as "surrogateescape" leaves it
# What word processors and web pages put into text, and what was meant.
_REPLACEMENTS = {
    "\r\r?\n|[\r\x85\u2028\u2029]": "\n",
    "[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|\0+\\Z": "",
    "(?<![^\0-\x7f])[\u200c\u200d]+": "",  # but not where they join an emoji, or other letters
    "[\xa0\u2000-\u200a\u202f\u3000]": " ",
    r"(?m)^ *```\w* *$": "",
    "[\u2212\u2013](?= ?[0-9])": "-",
}
_NOT_TEXT = "it is not plain text. Save it again as plain text, in UTF-8."
_TOO_DEEP = f"it nests more than {limits.NESTING} deep. Flatten it."


def read(path: Path) -> Tables:
    """The file's tables. Raises InvalidFile."""
    tables, problems = read_past_slips(path)
    raise_if_any(problems)
    return tables


def read_past_slips(path: Path) -> tuple[Tables, list[Problem]]:
    """The tables that were probably meant, and the lines that are wrong. Raises InvalidFile."""
    text = unicodedata.normalize("NFC", _NOT_UNICODE.sub(_as_windows_1252, _text(path)))
    for pattern, meant in _REPLACEMENTS.items():
        text = re.sub(pattern, meant, text)
    if "\0" in text or text.startswith("{\\rtf"):
        raise _invalid(_NOT_TEXT)
    try:
        tables, problems = parse(text.rstrip().split("\n"))
        _check_sizes(tables)
    except RecursionError:
        raise _invalid(_TOO_DEEP) from None
    return tables, problems


def guessed_words(path: Path) -> list[str]:
    """The words of a readable file that may be misread, because it was not saved as Unicode."""
    if not _NOT_UNICODE.search(_text(path)):
        return []
    words = " ".join(words_in(read(path))).split()
    return list(dict.fromkeys(word for word in words if not word.isascii()))


def _text(path: Path) -> str:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise _invalid("it is not an ordinary file. Remove it.")
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
        if len(content) > limits.FILE_BYTES:
            raise _invalid(f"it is over {limits.FILE_BYTES:,} bytes. Split it up.")
        return content.decode(json.detect_encoding(content), "surrogateescape")
    except OSError as error:
        raise _invalid(f"it cannot be read ({error.strerror}). Make it readable.") from None
    except UnicodeDecodeError:
        raise _invalid(_NOT_TEXT) from None


def _as_windows_1252(line: re.Match[str]) -> str:
    return line[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _invalid(message: str, *place: str) -> InvalidFile:
    return InvalidFile(Problem(place, message))


def _check_sizes(tables: Tables) -> None:
    for key, value in values_in(tables):
        if len(key) > limits.NESTING:
            raise _invalid(_TOO_DEEP, *key[: limits.NESTING])
        if isinstance(value, str) and len(value) > limits.TEXT:
            raise _invalid(f'"{shown(value)}" is over {limits.TEXT} characters. Shorten it.', *key)
        if isinstance(value, int | float) and not abs(value) <= limits.NUMBER:
            raise _invalid("that number is far too big. Use a smaller one.", *key)
