"""Walks every path through a quest, to find dead ends and what can never be reached."""

from collections.abc import Iterator

from assistant.content.overrides.problems import Problem
from assistant.quest.schema import Conditional, Outcome, Quest, Scene


def dead_ends(quest: Quest) -> Iterator[Problem]:
    """Every choice is used up in time, so a chapter ends if each scene's `next` leads on."""
    for name, scene in quest.scenes.items():
        place = ("scenes", name)
        if scene.end or scene.ending or scene.next:
            continue
        fix = 'Add next = "SCENE", or end = true if the chapter ends here.'
        results = list(scene.results())
        open_choices = [choice for choice in scene.choices.values() if not choice.is_conditional]
        if not results:
            yield Problem(place, f"this is a dead end. {fix}")
        elif scene.choices and not (open_choices or scene.fight):
            yield Problem(place, f"this is a dead end if none of its choices is open. {fix}")
        for key, outcome in results:
            if not _next_after(scene, key, outcome) and not _stays_in_fight(scene, key):
                yield Problem((*place, key), 'this is a dead end. Add next = "SCENE".')
    yield from _circles(quest)


def _stays_in_fight(scene: Scene, key: str) -> bool:
    return scene.fight is not None and key.startswith("choices.")


def _next_after(scene: Scene, key: str, outcome: Outcome) -> list[str]:
    branches = outcome.next
    if not branches and not _stays_in_fight(scene, key):
        choice = scene.outcome(key.removesuffix(".fail")) if key.startswith("choices.") else None
        branches = (choice.next if choice else []) or scene.next
    return [branch.to for branch in branches]


def _exits(scene: Scene) -> set[str]:
    onward = {to for key, outcome in scene.results() for to in _next_after(scene, key, outcome)}
    return onward | {branch.to for branch in scene.next}


def _reachable(quest: Quest, starts: set[str]) -> set[str]:
    found, waiting = set[str](), set(starts)
    while waiting:
        found.add(name := waiting.pop())
        waiting |= _exits(quest.scenes[name]) - found
    return found


def _circles(quest: Quest) -> Iterator[Problem]:
    ends = {name for name, scene in quest.scenes.items() if scene.end or scene.ending}
    for name, scene in quest.scenes.items():
        later = _reachable(quest, _exits(scene))
        if name not in later or name in ends:
            continue
        if not later & ends:
            message = "no path from here ends the chapter. Lead on to a scene with end = true."
            yield Problem(("scenes", name), message)
        elif scene.choices and not scene.next and _can_run_out(quest, name):
            message = "players can come back here until no choice is left. Add a next for then."
            yield Problem(("scenes", name), message)


def _can_run_out(quest: Quest, name: str) -> bool:
    """Whether every choice that is always open can lead back to this scene."""
    scene = quest.scenes[name]
    return all(
        name in _reachable(quest, set(_next_after(scene, f"choices.{key}", choice)))
        for key, choice in scene.choices.items()
        if not choice.is_conditional
    )


def never_reached(quest: Quest, always: set[str]) -> Iterator[Problem]:
    """Scenes and choices that no path opens. `always` holds the conditions that need no gaining."""
    could_have: dict[str, set[str]] = {}  # on reaching each scene, by any path
    carried = set(always)
    for chapter in quest.chapters:
        carried |= set(chapter.assume)
        carried = _walk(quest, chapter.start, carried, could_have) | set(chapter.shop)
    for name, scene in quest.scenes.items():
        if name not in could_have:
            message = "no path reaches this scene. Name it in a next that can be taken."
            yield Problem(("scenes", name), message)
            continue
        for key, choice in scene.choices.items():
            if missing := sorted(set(choice.needs) - could_have[name]):
                message = f"nothing gains {missing[0]} before this. Gain it in an earlier scene."
                yield Problem(("scenes", name, "choices", key), message)


def _walk(quest: Quest, start: str, have: set[str], could_have: dict[str, set[str]]) -> set[str]:
    """Fills in `could_have` for one chapter, and returns all that can be gained by its end."""
    waiting, everything = [(start, have)], set(have)
    while waiting:
        name, have = waiting.pop()
        scene, known = quest.scenes[name], could_have.get(name)
        have = have | set(scene.gain) | ({scene.idea.id} if scene.idea else set())
        if known is not None and have <= known:
            continue
        could_have[name] = have = have | (known or set())
        everything |= have
        for key, outcome in [("", scene), *scene.results()]:
            choice = scene.outcome(key.removesuffix(".fail"))
            if isinstance(choice, Conditional) and not set(choice.needs) <= have:
                continue
            after = have | set(outcome.gain)
            shut = {b.to for b in outcome.next or scene.next if not set(b.needs) <= after}
            shut -= {b.to for b in outcome.next or scene.next if set(b.needs) <= after}
            onward = _next_after(scene, key, outcome) or [name]
            waiting += [(to, after) for to in onward if to not in shut]
    return everything
