"""Follows the paths through a quest, to find dead ends, traps and what can never be reached."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistant.content.overrides.problems import Problem
from assistant.quest.schema import Branch, Outcome, Quest, Scene, SceneChoice, Try

_WALKS = 20  # through the whole quest, in search of a trap


@dataclass(frozen=True)
class _Move:
    """One thing that can happen in a scene."""

    key: str
    outcome: Outcome
    choice: SceneChoice | None
    ways: Sequence[Branch]  # the first that is open is taken


def _moves(name: str, scene: Scene) -> Iterator[_Move]:
    for key, outcome in scene.outcomes():
        choice = scene.choices[key.split(".")[1]] if key.startswith("choices.") else None
        usual = choice.next if choice else []
        if isinstance(outcome, Try) and not (outcome.solves and (outcome.next or not scene.fight)):
            continue
        if choice and scene.fight:  # the fight goes on
            yield _Move(key, outcome, choice, outcome.next or [Branch.model_validate({"to": name})])
        else:
            yield _Move(key, outcome, choice, outcome.next or usual or scene.next)


class Paths:
    def __init__(self, quest: Quest) -> None:
        self._quest = quest
        self._moves = {name: list(_moves(name, scene)) for name, scene in quest.scenes.items()}
        self._bits: dict[str, int] = {}

    def dead_ends(self) -> Iterator[Problem]:
        """Scenes that lead nowhere, and circles with no way out at all."""
        onward: dict[str, set[str]] = {}
        leading_to: dict[str, set[str]] = defaultdict(set)
        stops = []  # where a path ends, rightly or not
        for name, scene in self._quest.scenes.items():
            yield from (found := list(self._dead_ends_in(name, scene)))
            ways = [*scene.next, *(way for move in self._moves[name] for way in move.ways)]
            onward[name] = {way.to for way in ways}
            for to in onward[name]:
                leading_to[to].add(name)
            if found or scene.is_last or any(to not in self._moves for to in onward[name]):
                stops.append(name)
        can_stop = set(stops)
        while stops:
            earlier = leading_to[stops.pop()] - can_stop
            stops += earlier
            can_stop |= earlier
        above = set()
        for name in onward:
            above.add(name)
            if name not in can_stop and onward[name] <= above:  # where the circle turns back
                message = "no path from here ends the chapter. Lead on to a scene with end = true."
                yield Problem(("scenes", name), message)

    def _dead_ends_in(self, name: str, scene: Scene) -> Iterator[Problem]:
        if scene.is_last or scene.next:
            return
        place, moves = ("scenes", name), self._moves[name]
        listed = [move for move in moves if not isinstance(move.outcome, Try)]
        if all(move.choice and move.choice.is_conditional for move in listed):
            when = " if none of its choices is open" if moves else ""
            fix = 'Add next = "SCENE", or end = true if the chapter ends here.'
            yield Problem(place, f"this is a dead end{when}. {fix}")
        for move in moves:
            if not move.ways:
                yield Problem((*place, move.key), 'this is a dead end. Add next = "SCENE".')

    def never_reached(self, always: Iterable[str]) -> Iterator[Problem]:
        """Scenes and choices that no path opens. The conditions in `always` need no gaining."""
        could_have: dict[str, int] = {}  # on reaching each scene, by any path
        carried = self._mask(always)
        for chapter in self._quest.chapters:
            self._spread(chapter.start, carried | self._mask(chapter.assume), could_have)
            for have in [*could_have.values(), self._mask(chapter.shop)]:
                carried |= have
        for name, scene in self._quest.scenes.items():
            if name not in could_have:
                message = "no path reaches this scene. Name it in a next that can be taken."
                yield Problem(("scenes", name), message)
                continue
            for key, choice in scene.choices.items():
                if lacks := [
                    need for need in choice.needs if self._mask([need]) & ~could_have[name]
                ]:
                    message = f"nothing gains {lacks[0]} before this. Gain it in an earlier scene."
                    yield Problem(("scenes", name, "choices", key), message)

    def _mask(self, ids: Iterable[str]) -> int:
        """A set of ids as the bits of a number, so that thousands can be joined at a stroke."""
        return sum(1 << self._bits.setdefault(name, len(self._bits)) for name in set(ids))

    def _spread(self, start: str, have: int, could_have: dict[str, int]) -> None:
        """Adds to `could_have` all that can be carried on from `start`."""
        order, arriving = [start], {start: have}
        listed = {start}
        while arriving:
            for name in filter(arriving.__contains__, order):
                scene = self._quest.scenes[name]
                have = arriving.pop(name) | could_have.get(name, 0) | self._mask(scene.gives)
                if have == could_have.get(name):
                    continue
                could_have[name] = have
                for to, after in self._onward(name, have):
                    arriving[to] = arriving.get(to, 0) | after
                    if to not in listed:
                        order.append(to)
                        listed.add(to)
            order.reverse()  # so that paths which lead back take one sweep too

    def _onward(self, name: str, have: int) -> Iterator[tuple[str, int]]:
        leaving = _Move("", Outcome(), None, self._quest.scenes[name].next)
        for move in [leaving, *self._moves[name]]:
            if not (move.choice and self._mask(move.choice.needs) & ~have):
                after = have | self._mask(move.outcome.gain)
                yield from ((w.to, after) for w in move.ways if not self._mask(w.needs) & ~after)

    def traps(self, heroes: Sequence[str]) -> Iterator[Problem]:
        """Loops whose way out can be missed, as found by lucky and unlucky random walks."""
        rng, found = random.Random(0), set[str]()
        for walk in range(_WALKS):
            have, used = {rng.choice(heroes)}, set[tuple[str, str]]()
            for chapter in self._quest.chapters:
                if loop := self._walk(chapter.start, have, used, rng, unlucky=walk % 2 == 0):
                    found.add(min(loop, key=lambda name: len(self._quest.scenes[name].next) < 2))
                    break
        message = (
            "players can miss the way out, and come back here for ever. "
            "Let a fail lead on too, or give it a next that needs nothing and leads on."
        )
        return (Problem(("scenes", name), message) for name in sorted(found))

    def _walk(
        self,
        name: str,
        have: set[str],
        used: set[tuple[str, str]],
        rng: random.Random,
        *,
        unlucky: bool,
    ) -> list[str]:
        """Plays one chapter. Returns the scenes of the loop that it is caught in, if any."""
        idle: dict[str, None] = {}  # the scenes since anything last happened
        while name not in idle:
            scene, moves = self._quest.scenes[name], self._moves[name]
            idle[name] = None
            if (name, "") not in used:
                used.add((name, ""))
                have -= set(scene.lose)
                have |= set(scene.gives)
                idle.clear()
            if scene.is_last:
                return []
            ways = scene.next or [way for move in moves for way in move.outcome.next]
            ways = [*(scene.fight.won.next if scene.fight else ()), *ways]
            if left := [move for move in moves if _is_open(name, move, have, used)]:
                failures = [move for move in left if unlucky and move.key.endswith(".fail")]
                move = rng.choice(failures or left)
                used.add((name, _attempt(move)))
                have -= set(move.outcome.lose)
                have |= set(move.outcome.gain)
                ways = [*move.ways, *scene.next]
                idle.clear()
            name = next((way.to for way in ways if way.holds(have.__contains__)), name)
        return list(idle)[list(idle).index(name) :]


def _attempt(move: _Move) -> str:
    """The same for a success and its failure, since only one of them can happen."""
    return move.key.removesuffix(".fail").removesuffix(".right")


def _is_open(scene: str, move: _Move, have: set[str], used: set[tuple[str, str]]) -> bool:
    choice = move.choice
    is_allowed = not choice or (
        choice.holds(have.__contains__) and (not choice.hero or choice.hero in have)
    )
    return is_allowed and (scene, _attempt(move)) not in used
