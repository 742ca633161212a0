"""Parses TOML as a parent types it, going on past a wrong line to name the next."""

import json
import re
import tomllib
from contextlib import suppress

from assistant.content.overrides import limits
from assistant.content.overrides.problems import STAND_IN, InvalidFile, Problem, shown
from assistant.content.tables import Tables

_DOUBLE = '["\u201c\u201d\u201e\xab\xbb]'
_MARK = f"(?:{_DOUBLE}|['\u2018\u2019\u201a])"
# A mark closes a value only if TOML goes on after it, so "the girls', and a bat" is one value.
_GOES_ON = rf"(?=\s*(?:$|[\]}}=#]|\.\w|,\s*(?:$|[\]{{#]|{_MARK}|[\w.-]+\s*=)))"
_WORDS = rf"(?:(?!{_MARK}\s+(?:{_MARK}|\w+\s*=)).)*?"  # but not two values that lack a comma
_QUOTED = re.compile(
    rf"""(?P<triple>{_DOUBLE}{{3}})|(?<![^\s=\[,{{.])(?:"(?:\\.|[^"\\])*"|'[^']*'"""
    rf'|(?!"[^\u201c\u201d]*$){_DOUBLE}(?P<double>{_WORDS}){_DOUBLE}'
    rf"|[\u2018\u201a](?P<single>{_WORDS})\u2019){_GOES_ON}"
)
_HINT = (
    'Write name = value on one line, with words and dice in "straight quotes", '
    'and several in a list, like ["this", "that"].'
)


def parse(lines: list[str]) -> tuple[Tables, list[Problem]]:
    """The tables that were probably meant, and the lines that are wrong. Raises InvalidFile."""
    for number, line in enumerate(lines, 1):
        if len(line) > limits.LINE:
            message = f"it is over {limits.LINE:,} characters. Put each wording on its own line."
            raise InvalidFile(Problem((f"line {number}",), message))
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads("\n".join(lines)), []
    mended = [_QUOTED.sub(_with_straight_quotes, line) for line in lines]
    problems: dict[int, Problem] = {}
    while len(problems) < limits.PROBLEMS:
        try:
            return tomllib.loads("\n".join(mended)), list(problems.values())
        except tomllib.TOMLDecodeError as error:
            cause, _, position = str(error).rpartition(" (at ")  # "line 3, column 9)" or the end
        number = int(next(iter(re.findall(r"\d+", position)), len(lines)))
        if number in problems:
            break
        meant, fix = _mend(mended[number - 1], cause, number)
        if meant or not problems:  # otherwise it may only be an echo of the last
            message = f"cannot read `{shown(lines[number - 1])}`: {fix}"
            problems[number] = Problem((f"line {number}",), message)
        if not meant:
            break
        mended[number - 1] = meant
    raise InvalidFile(*problems.values())


def _with_straight_quotes(quoted: re.Match[str]) -> str:
    if quoted.lastgroup in (None, "triple"):
        return '"""' if quoted.lastgroup else quoted[0]
    return '"' + re.sub(r'(?<!\\)"', r'\\"', quoted[str(quoted.lastgroup)]) + '"'


def _mend(line: str, cause: str, number: int) -> tuple[str | None, str]:
    """A line that can be read in its place, if there is one, and the advice to give."""
    name, equals, value = map(str.strip, line.partition("="))
    if cause.startswith("Cannot declare"):
        return f"[{STAND_IN}{number}]", "this table is begun twice. Join the two."
    if cause.startswith("Cannot overwrite") and equals:
        fix = f'Keep one, or put words in one list: {shown(name)} = ["first", "second"].'
        return f"{STAND_IN}{number} = {value}", f"this table has {shown(name)} already. {fix}"
    if re.fullmatch(r"\[[\w. ]+\]|[\w.]+( \w+)+", name) and " " in name:
        meant = re.sub(r"\b +\b", "_", name)
        return f"{meant} {equals} {value}", f"a name has no spaces. Write {shown(meant)}."
    words = STAND_IN if value.startswith(("[", "{")) else value.strip("\"'")
    return f"{name} = {json.dumps(words)}" if equals else None, f"{shown(cause)}. {_HINT}"
