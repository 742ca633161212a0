"""A child's own words, where they are read without the matcher."""

import re

from assistant.game.moves import Command
from assistant.language.commands import Commands
from assistant.language.matcher.context import Context
from assistant.language.typed import as_name

_MOST_WORDS = 7
_LEAD = re.compile(r"^((um|er|my|i think|maybe|how about|is it|it is|it['\u2019]?s)\b\W*)+", re.I)


def dictated(text: str, context: Context) -> Commands:
    """A short line as the idea or the guess that Raven has asked for."""
    words = as_name(_LEAD.sub("", text.strip())).rstrip("?")
    is_asked = context.dictation not in (None, Command("pick"))
    fits = 0 < len(words.split()) <= _MOST_WORDS
    return (context.dictation.but(name=words),) if context.dictation and is_asked and fits else ()
