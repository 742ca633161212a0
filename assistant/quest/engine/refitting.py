"""Fits a save to a quest that has been edited since."""

from assistant.quest.engine import choices, replays
from assistant.quest.engine.phases import PHASES
from assistant.quest.engine.state import QuestPlay, chapter_of


def refit(play: QuestPlay) -> None:
    """Keeps the scene if it still exists, and otherwise starts its chapter again. Says which."""
    state, quest = play.state, play.rules.text
    if state.starts[: len(quest.chapters)] != [chapter.start for chapter in quest.chapters]:
        _renumber(play)
    if state.chapter > len(quest.chapters):
        play.tell("chapter_gone")
        state.chapter = max([n for n in state.begun if n <= len(quest.chapters)], default=1)
        state.scene = ""
        state.outcome = "won" if state.chapter in state.finished else None
        state.phase, state.battle, state.monsters = "over", None, []
    if state.outcome:
        state.scene = state.scene if state.scene in quest.scenes else chapter_of(play).start
        state.ending = state.ending if state.chapter == len(quest.chapters) else None
    elif state.scene not in quest.scenes:
        play.tell("chapter_changed")
        state.phase = "opening"
    elif not _still_fits(play):
        play.tell("scene_changed")
        _ask_afresh(play)
    PHASES.settle(play)


def _still_fits(play: QuestPlay) -> bool:
    state, scenes = play.state, play.rules.text.scenes
    scene = scenes[state.scene]
    if state.phase == "resting":
        return state.heading in scenes
    kinds = {"riddle": scene.riddle, "idea": scene.idea, "choosing": choices.has_choices(play)}
    return (
        bool(kinds.get(state.phase, True))
        and bool(state.battle) == bool(scene.fight)
        and (state.choice is None or state.choice in scene.choices)
    )


def _ask_afresh(play: QuestPlay) -> None:
    state = play.state
    if state.phase != "resting":
        state.visited = [scene for scene in state.visited if scene != state.scene]
        state.chosen = [each for each in state.chosen if each != f"{state.scene}.{state.choice}"]
    state.heading = state.choice = state.doing = state.battle = None
    state.phase, state.monsters, state.hints = "entered", [], 0


def _renumber(play: QuestPlay) -> None:
    """Follows each begun chapter to its place. One that has gone waits beyond the last."""
    state = play.state
    starts = [chapter.start for chapter in play.rules.text.chapters]
    count, moved = len(starts), dict[int, int]()
    for old in state.begun:
        if free := [new for new in _places(play, old) if new not in moved.values()]:
            moved[old] = free[0]
    for old in state.begun:
        is_rewritten = old <= count and starts[old - 1] not in state.starts
        if old not in moved and is_rewritten and old not in moved.values():
            moved[old] = old
        elif old not in moved:
            starts += state.starts[old - 1 : old] or [""]
            moved[old] = len(starts)
    for memory in [*state.memories, *(state.replaced.memories if state.replaced else [])]:
        memory.chapter = moved.get(memory.chapter, memory.chapter)
    state.begun = sorted(moved.values())
    state.finished = sorted(moved[old] for old in state.finished)
    state.chapter, state.starts = moved[state.chapter], starts
    if state.chapter > count:
        replays.abandon(play)


def _places(play: QuestPlay, old: int) -> list[int]:
    """The chapters that have an old one's first scene, or else one that was played in it."""
    state, quest = play.state, play.rules.text
    numbered = sorted(enumerate(quest.chapters, 1), key=lambda each: each[0] != old)
    played = {*state.starts[old - 1 : old], *(m.scene for m in state.memories if m.chapter == old)}
    played |= {state.scene} if old == state.chapter else set()
    same = [n for n, chapter in numbered if [chapter.start] == state.starts[old - 1 : old]]
    return same or [n for n, chapter in numbered if played & {*quest.reached_from(chapter.start)}]
