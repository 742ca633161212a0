"""Tells a quest's own text, with its placeholders filled in."""

import re
from collections.abc import Sequence
from functools import partial

from assistant.language.narrator import PLACEHOLDER
from assistant.quest.engine.state import QuestPlay, is_true
from assistant.quest.schema import Line

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)\s+")
_ARTICLE = re.compile(r"^(an?|some|my|our|the) ", re.IGNORECASE)


def tell(play: QuestPlay, passage: Sequence[Line], seat: int | None = None) -> None:
    """One event for each line whose conditions hold. `seat` is the hero that it is about."""
    for line in passage:
        for text in line.say if line.holds(partial(is_true, play)) else ():
            tell_text(play, text, seat)


def tell_text(play: QuestPlay, text: str, seat: int | None = None) -> None:
    speaker, words = play.rules.text.speaker(text)
    said = sentences(play, words, play.state.turn if seat is None else seat)
    if speaker is None:
        play.tell("passage", sentences=said)
    else:
        voice = play.rules.text.characters[speaker].voice
        play.tell("passage", sentences=said, speaker=speaker, pitch=voice.pitch, pace=voice.pace)


def sentences(play: QuestPlay, text: str, seat: int) -> tuple[str, ...]:
    # Split first, so that a full stop in a child's words ends no sentence.
    filled = [
        PLACEHOLDER.sub(lambda match: _words(play, seat, match[1], match[2]), sentence)
        for sentence in _SENTENCE_END.split(" ".join(text.split()))
    ]
    return tuple(sentence[:1].upper() + sentence[1:] for sentence in filled if sentence)


def without_article(words: str) -> str:
    return _ARTICLE.sub("", words)


def hero_name(play: QuestPlay, seat: int) -> str:
    hero = play.state.heroes[seat]
    return hero.name or f"the {hero.id.replace('_', ' ')}"


def foe_name(play: QuestPlay) -> str:
    scene = play.rules.text.scenes.get(play.state.scene)
    if not (scene and scene.fight):
        return "the monster"
    monsters = play.state.monsters
    if scene.fight.name and (not monsters or monsters[0].number == 1):
        return scene.fight.name
    kind = monsters[0].kind if monsters else scene.fight.monsters[-1]
    return f"the {play.rules.monster_names.get(kind, kind).replace('_', ' ')}"


def _words(play: QuestPlay, seat: int, name: str, form: str | None) -> str:
    state = play.state
    if form == "who":
        return hero_name(play, state.has.get(name, seat))
    if idea := play.rules.ideas.get(name):
        words = state.ideas.get(name, idea.choices[0])
        return f"the {without_article(words)}" if form == "the" and not idea.name else words
    match name:
        case "friend":
            friends = [other for other in state.seats_after(seat) if other != seat]
            return hero_name(play, friends[0]) if friends else "Raven"
        case "heroes":
            *others, last = [hero_name(play, other) for other in sorted(state.seats_after(seat))]
            return f"{', '.join(others)} and {last}" if others else last
        case "foe":
            return foe_name(play)
    return hero_name(play, seat)
