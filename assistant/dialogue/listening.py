"""Handlers for a child who asks about the story, speaks to a character, or has an idea."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.dialogue.moves import move
from assistant.dialogue.state import DialogueState, Result
from assistant.game.lore import CREATURE, Lore, general_result
from assistant.game.moves import Command, Event, Refused
from assistant.language.commands import Commands
from assistant.language.reading import Reading
from assistant.language.rude import is_rude
from assistant.story import answering
from assistant.story.things import thing_in

# These open the reply. They are rendered in advance, and the rest while they are spoken.
_QUESTION_HEARD, _IDEA_HEARD = Event.of("question_heard"), Event.of("idea_heard")
OPENERS = (_QUESTION_HEARD, _IDEA_HEARD, answering.ALL_I_KNOW)
_DONE_TO_SOMEONE = (
    "give",
    "feed",
    "hug",
    "tickle",
    "scare",
    "trick",
    "ask",
    "hurt",
    "sing",
    "joke",
)


def lore_of(state: DialogueState) -> Lore:
    return state.active.game.lore(state.active.state) if state.active else Lore()


def _creature(lore: Lore) -> str:
    return (lore.creature.words or lore.creature.id) if lore.creature else ""


def _answered(reply: Sequence[Event]) -> Result:
    return Result(reply if reply[0] in OPENERS else [_QUESTION_HEARD, *reply])


def story_question(state: DialogueState, command: Command) -> Result:
    state.drop_doubt()
    reply = answering.answer(str(command.word("words")), lore_of(state), state.likeness)
    return _answered(reply) if reply else Result([Event.of("story_doesnt_say")])


def about_the_story(state: DialogueState, reading: Reading) -> Commands:
    """The reading's commands, unless the story surely answers what was taken for a rules question.

    The matcher cannot know what the story has answers to.
    """
    words, said = reading.words, reading.commands
    if reading.exact or not said or said[0].name not in ("ask", "status", "whether"):
        return said
    is_ours = answering.names_any(words, answering.word_lists()["about_the_table"])
    if is_ours or said[-1].name == "choose" or not (lore := lore_of(state)).topics:
        return said
    is_answered = answering.answer(words, lore, state.likeness, if_sure=True)
    return (Command.of("story_question", words=words),) if is_answered else said


def talk_to(state: DialogueState, command: Command) -> Result:
    state.drop_doubt()
    words, lore = str(command.word("words")), lore_of(state)
    named = answering.spoken_to(words, lore)
    creature = answering.shares_a_word(words, _creature(lore))
    if not (named or creature) and answering.calls_to(words, lore.absent):
        return Result([Event.of("not_here")])
    speaker = named or (lore.speakers[0] if lore.speakers and not creature else None)
    kind = answering.small_talk(words, speaker, state.likeness) if speaker else "other"
    may_ask = kind == "other" and not (command.has("tapped") or answering.is_greeting(words))
    if may_ask and (reply := answering.answer(words, lore, state.likeness)):
        return _answered(reply)
    if speaker:
        return Result([speaker.replies[kind]])
    if lore.creature:
        return Result([Event.of("creature_answers", creature=lore.creature)])
    return Result([Event.of("nobody_answers")])


def try_idea(state: DialogueState, command: Command) -> Result:
    """Makes a move of the idea. Of the child's words, only those that Raven says back are in it."""
    if not (active := state.active):
        raise Refused("setup_first")
    words, lore = str(command.word("words")), lore_of(state)
    deed = command.word("deed") or "other"
    is_unkind = deed == "hurt" or is_rude(words)
    named = answering.spoken_to(words, lore)
    others = [*(named.names if named else ()), _creature(lore)]
    thing = None if is_unkind else thing_in(words, besides=others)
    opening = None
    if command.has("tapped"):
        opening = answering.opening_by_deed(deed, thing, lore)
    elif not is_unkind:
        opening = answering.opening_for(words, deed, thing, lore, state.likeness)
    is_for_anyone = deed in _DONE_TO_SOMEONE and not answering.names_any(words, lore.absent)
    is_aimed = is_for_anyone or answering.is_about(words, _creature(lore))
    who = named.id if named else CREATURE if is_aimed else None
    if "try" in active.game.moves:
        way = opening.id if opening else None
        result = move(state, Command.of("try", deed=deed, thing=thing, who=who, way=way))
    else:
        creature = lore.creature if who else None
        result = Result([general_result("tried", deed, active.state.hero.id, thing, creature)])
    return replace(result, events=[_IDEA_HEARD, *result.events])


def texts_to_compare(state: DialogueState) -> list[str]:
    """What the next free sentence may be compared with, for the model to read in advance."""
    if not (active := state.active):
        return []
    examples = active.game.examples(active.state).values()
    return [*(text for each in examples for text in each), *answering.nearby_texts(lore_of(state))]
