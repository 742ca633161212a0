"""Turns a quest's own text into events, each with its wording and the facts that fill it."""

from collections.abc import Sequence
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
    speaker, wording = play.rules.text.speaker(text)
    about = play.state.turn if seat is None else seat
    facts = {found[1]: _fact(play, about, found[1]) for found in PLACEHOLDER.finditer(wording)}
    if speaker is None:
        return Event("passage", facts, wording=wording)
    voice = play.rules.text.characters[speaker].voice
    return Event("passage", facts, wording=wording, voice=(voice.pitch, voice.pace))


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
        case "foe":
            return foe(play)
    return Mention(state.heroes[seat].id, owner=owner)
