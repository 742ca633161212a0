"""A question never plays, whatever the rest of its words would have meant."""

import re

from assistant.language.commands import COMMANDS, WHETHER, Commands, Kind
from assistant.language.typed import plain_words

_LEAD = r"(?:(?:hey|raven|so|um|er|uh|and|but|wait|okay|ok|oh|well) )*"
_SUBJECT = r"(?:i|we|you|they|he|she|it)"
# "Am I got a six" is how a recogniser writes "um, I got a six".
_MAIN_VERB = (
    r"(?:think|guess|got|get|rolled|roll|have|had|want|wanna|need|choose|pick|use|go|do|did|mean"
    r"|meant|will|would|can|should|am|attack|fight|shoot|explore|search|heal|play)"
)
# The verb comes first. "Do a dance" and "have a go" are orders, so those two need a subject.
_INVERTED = re.compile(
    rf"{_LEAD}(?:is|isnt|are|arent|was|wasnt|were (?=the |they |you )|does|doesnt|did|didnt|has"
    rf"|hasnt|am(?= i (?!{_MAIN_VERB}\b))"
    rf"|(?:do|dont|have|havent) {_SUBJECT}(?<!do it)(?<!have it))\b"
)
# These ask for something, or go on to a move after the question.
_ASKS_FOR_MORE = re.compile(
    r" (?:ok|okay|alright|all right|fine|mind|possible|lets|ill) | .+ (?:i|we) "
)
_REQUEST = re.compile(
    rf"{_LEAD}(?:please|can|could|may|shall|will|would|how about|what about|lets)\b"
)
# Said with a question mark, these are checks. "Explore?" is only a shy move.
_CHECKED = (
    *("set", "preset", "dice", "prefer", "age", "players", "timer", "cap_volume", "forget"),
    *("go", "place", "door", "wall"),
)


def as_asked(line: str, said: Commands) -> Commands:
    """The commands; or else, if the line has the form of a question, a question about them."""
    spec = COMMANDS[said[0].name] if said else None
    if not spec or spec.kind in (Kind.QUESTION, Kind.ANSWER) or spec.taken_as or spec.leads:
        return said
    if said[0].name in ("choose", "suggestion", "hint"):  # a story's choice can itself be to ask
        return said
    words = plain_words(line)
    if inverted := _INVERTED.match(words):
        is_question = not _ASKS_FOR_MORE.search(f"{words[inverted.end() :]} ")
    else:
        is_marked = line.rstrip().endswith("?") and not _REQUEST.match(words)
        is_question = is_marked and said[0].name in _CHECKED
    return (WHETHER, said[-1]) if is_question else said
