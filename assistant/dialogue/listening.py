"""Handlers for a child who asks about the story, speaks to a character, or has an idea."""

from assistant.dialogue.moves import move
from assistant.dialogue.state import DialogueState, Result
from assistant.game.lore import Lore
from assistant.game.moves import Command, Event, Refused
from assistant.language.rude import is_rude
from assistant.story import answering
from assistant.story.things import thing_in


def lore_of(state: DialogueState) -> Lore:
    return state.active.game.lore(state.active.state) if state.active else Lore()


def _creature(lore: Lore) -> str:
    return (lore.creature.words or lore.creature.id) if lore.creature else ""


def story_question(state: DialogueState, command: Command) -> Result:
    reply = answering.answer(str(command.word("words")), lore_of(state), state.likeness)
    return Result(reply or [Event.of("story_doesnt_say")])


def talk_to(state: DialogueState, command: Command) -> Result:
    words, lore = str(command.word("words")), lore_of(state)
    named = answering.spoken_to(words, lore)
    creature = answering.shares_a_word(words, _creature(lore))
    speaker = named or (lore.speakers[0] if lore.speakers and not creature else None)
    kind = answering.small_talk(words, speaker, state.likeness) if speaker else "other"
    if kind == "other" and (reply := answering.answer(words, lore, state.likeness)):
        return Result(reply)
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
    who = answering.spoken_to(words, lore)
    others = [*(who.names if who else ()), _creature(lore)]
    thing = None if is_unkind else thing_in(words, besides=others)
    opening = None if is_unkind else answering.opening_for(words, deed, thing, lore, state.likeness)
    idea = Command.of(
        "try",
        deed=deed,
        thing=thing,
        who=who.id if who else None,
        way=opening.id if opening else None,
    )
    if "try" in active.game.moves:
        return move(state, idea)
    facts = {"hero": active.state.hero.id, "thing": thing, "creature": lore.creature}
    facts = {name: fact for name, fact in facts.items() if fact}
    return Result([Event("tried", facts, f"{deed}_thing" if thing else deed)])
