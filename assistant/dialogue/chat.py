"""What a screen offers beside the turn's moves: questions, small talk and kinds of idea."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from assistant.builtin import GRAMMARS
from assistant.dialogue.reply import ChatOption
from assistant.dialogue.state import DialogueState
from assistant.english import without_article
from assistant.game.lore import Lore, Source
from assistant.game.moves import Command, Mention
from assistant.game.view import Label, View
from assistant.language.commands import COMMANDS, Commands, Kind
from assistant.language.decision import Decision
from assistant.story.answering import dictionary, names_any, word_lists

_MOST_IN_A_ROW = 7
_MOST_SPEAKERS = 4


@cache
def button_words() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "chat.toml").read_text("utf-8"))


def chat(state: DialogueState) -> list[ChatOption]:
    """The two groups, Ask and Try. None while Raven is waiting for an answer or a roll."""
    active = state.active
    if not active or active.game.name not in button_words()["games"] or active.finished:
        return []
    if state.answers() or state.roll or state.attention.level == "story":
        return []
    game, table = active.game, active.state
    lore, is_playing = game.lore(table), not (table.outcome or game.dozes(table))
    view = game.view(table)
    speakers = [*_creature(state, lore), *_speakers(view, lore)]
    stuck = ["you_choose"] * is_playing + ["pass_turn"] * game.allows(table, Command("pass_turn"))
    rows = [
        [*_terms(state, view, lore)][:_MOST_IN_A_ROW],
        [*_usual(lore), _own("story_question", Command.of("story_question", typed=1))],
        [
            *speakers[:_MOST_SPEAKERS],
            *(_own(name, Command(name)) for name in [*stuck, "goodnight"]),
        ],
    ]
    ask = ChatOption(Label(**button_words()["own"]["ask"]), rows=[row for row in rows if row])
    return [ask, _ideas()] if is_playing and state.dictation != Command("idea") else [ask]


def _own(name: str, command: Command) -> ChatOption:
    label = Label(**button_words()["own"][name])
    return ChatOption(
        label, f"{label.title}: " if command.has("typed") else str(label.title), command
    )


def _told(lore: Lore, *sources: Source) -> Iterator[str]:
    """The story's own lines, and the names that fill them."""
    for event in (e for topic in lore.topics if topic.source in sources for e in topic.reply):
        yield from event.wordings
        yield from (fact.words for fact in event.facts.values() if isinstance(fact, Mention))


def _spaced(texts: Iterable[str]) -> str:
    return " ".join(["", *re.findall(r"\w+|[.!?,]", ".".join(dict.fromkeys(texts)).lower()), ""])


def _terms(state: DialogueState, view: View, lore: Lore) -> Iterator[ChatOption]:
    """Whatever this scene has named and Raven can explain, by the name that it was given."""
    kinds = (str(piece["monster"]) for piece in view.monsters)
    monsters = {name_of(kind, state): kind for kind in kinds}
    wares = [state.book.sentence(move) for move in state.choices() if move.name == "buy"]
    text = _spaced([*_told(lore, "here"), *monsters, *wares])
    for term in (term for term in [*lore.terms, *dictionary()] if term.reply):
        for name in term.wordings:
            if (spelled := " " + name.lower().replace("'", " ") + " ") in text:
                text = text.replace(spelled, " . ")  # "dragon" is not asked after "baby dragon"
                words = button_words()["what_is"].format(name)
                label = Label(name, term.picture or monsters.get(name, name), icon="help")
                yield ChatOption(label, words, Command.of("story_question", words=words))
                break


def _usual(lore: Lore) -> Iterator[ChatOption]:
    for key, label in button_words()["usual"].items():
        if lore.usual.get(key):
            words = word_lists()["usual"][key][0]
            yield ChatOption(Label(**label), words, Command.of("story_question", words=words))


def _speakers(view: View, lore: Lore) -> Iterator[ChatOption]:
    """Each by a name that has been told, or else by a number."""
    friends = (str(friend.title) for friend in view.friends)
    told = " ".join({*_told(lore, "here", "earlier"), *friends}).lower()
    for place, speaker in enumerate(lore.speakers, 1):
        things_to_say = []
        for kind, label in button_words()["small_talk"].items():
            words = f"{speaker.names[0]}, {word_lists()['small_talk'][kind][0]}"
            things_to_say.append(
                ChatOption(Label(**label), words, Command.of("talk_to", words=words))
            )
        names = (name for name in speaker.names if name.lower() in told)
        title = next(names, button_words()["someone"].format(place))
        yield ChatOption(Label(title, speaker.picture, icon="talk_to"), rows=[things_to_say])


def _creature(state: DialogueState, lore: Lore) -> Iterator[ChatOption]:
    """A monster has no lines of its own, but it can be greeted."""
    if lore.creature and (kind := lore.creature.id):
        label = Label(name_of(kind, state), kind, icon="talk_to")
        words = f"{kind}, {word_lists()['small_talk']['hello'][0]}"
        yield ChatOption(label, words, Command.of("talk_to", words=words, tapped=1))


def name_of(monster: str, state: DialogueState) -> str:
    return state.content.script.names.get(monster, monster.replace("_", " "))


@cache
def _ideas() -> ChatOption:
    def idea(label: Label, deed: str, words: str) -> ChatOption:
        return ChatOption(label, words, Command.of("try", deed=deed, words=words, tapped=1))

    deeds = []
    for deed, entry in button_words()["deeds"].items():
        label, words = Label(entry["title"], entry["picture"]), entry["words"]
        things = [
            idea(Label(without_article(thing), thing), deed, words.format(thing))
            for thing in button_words()["things"].get(deed, ())
        ]
        deeds.append(ChatOption(label, rows=[things]) if things else idea(label, deed, words))
    deeds.append(_own("type_idea", Command.of("try", typed=1)))
    return ChatOption(Label(**button_words()["own"]["try"]), rows=[deeds])


def as_typed(command: Command, decision: Decision) -> Commands:
    """What a question or idea from the screen's keys means. A question never becomes a move."""
    reading, words = decision.reading, str(command.word("words"))
    if decision.action == "act" and reading.commands:
        first = reading.commands[0].name
        is_question = COMMANDS[first].kind is Kind.QUESTION
        if is_question if command.name == "story_question" else first in ("try", "choose"):
            return reading.commands[: 2 if COMMANDS[first].leads else 1]
    deed = next((deed for deed in button_words()["deeds"] if names_any(words, [deed])), None)
    return (command.but(typed=None, deed=deed if command.name == "try" else None),)
