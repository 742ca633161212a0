"""Turns a quest's own text into events, each with its wording and the facts that fill it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from assistant.game.moves import Event, Mention
from assistant.language.narrator import PLACEHOLDER
from assistant.quest.engine.state import QuestPlay, is_true
from assistant.quest.schema import Line


def tell(play: QuestPlay, passage: Sequence[Line], seat: int | None = None) -> None:
    """Tells each line whose conditions hold. `seat` is the hero that it is about."""
    for line in passage:
        for text in line.say if line.holds(partial(is_true, play)) else ():
            play.events.append(event_for(play, text, seat))


def event_for(play: QuestPlay, text: str, seat: int | None = None) -> Event:
    speaker, wording = play.rules.text.spoken_by(text)
    event = any_of(play, [wording], seat)
    if speaker is None:
        return event
    voice = play.rules.text.characters[speaker].voice
    return replace(event, voice=(voice.pitch, voice.pace))


def any_of(play: QuestPlay, wordings: Sequence[str], seat: int | None = None) -> Event:
    """An event of which the narrator will say one wording."""
    about = play.state.turn if seat is None else seat
    names = {found[1] for wording in wordings for found in PLACEHOLDER.finditer(wording)}
    facts = {name: _fact(play, about, name) for name in sorted(names)}
    return Event("passage", facts, wordings=tuple(wordings))


def foe(play: QuestPlay) -> Mention:
    scene = play.rules.text.scenes.get(play.state.scene)
    if not (scene and scene.fight):
        return Mention("monster")
    monsters = play.state.monsters
    if scene.fight.name and (not monsters or monsters[0].number == 1):
        return Mention(words=scene.fight.name, is_name=True)
    return Mention(monsters[0].kind if monsters else scene.fight.monsters[-1])


def _fact(play: QuestPlay, seat: int, name: str) -> Mention | tuple[Mention, ...]:
    state = play.state
    owner = state.heroes[state.has.get(name, seat)].id
    if idea := play.rules.ideas.get(name):
        words = state.ideas.get(name, idea.choices[0])
        return Mention(words=words, is_name=idea.name, owner=owner)
    seats = state.seats_after(seat)
    match name:
        case "friend" if seats[0] != seat:
            return Mention(state.heroes[seats[0]].id)
        case "friend":
            return Mention(words="Raven")
        case "heroes":
            return tuple(Mention(state.heroes[each].id) for each in sorted(seats))
        case "thing":
            return Mention(words=state.thing or "something")
        case "foe":
            return foe(play)
    return Mention(state.heroes[seat].id, owner=owner)
