"""Answers about a mission or a tale that need no board. None tells what is yet to come."""

from collections.abc import Callable

from assistant.game.machine import any_play
from assistant.game.moves import Event, Mention
from assistant.quest.engine import passages
from assistant.quest.missions.rules import EpisodePlay, has_stakes

_MOST_OLD_FRIENDS = 3


def _who(play: EpisodePlay, part: str) -> list[Event]:
    if not (name := play.state.ideas.get(part)):
        return [Event.of("not_picked_yet")]
    return [Event.of(f"the_{part}_is", who=Mention(words=name, is_name=True))]


def _motive(play: EpisodePlay) -> list[Event]:
    """The villain tells it at the finale, and nobody does before."""
    state = play.state
    if "villain" not in state.parts:
        return [Event.of("not_picked_yet")]
    if "finale" not in (*state.visited, state.scene):
        return [Event.of("motive_unknown", who=Mention(words=state.ideas["villain"], is_name=True))]
    passages.tell(any_play(play), play.rules.text.scenes["finale"].say)
    return play.events


def _stakes(play: EpisodePlay) -> list[Event]:
    can_lose = not play.rules.story_only and has_stakes(any_play(play))
    return [Event.of("at_stake", None if can_lose else "nothing")]


def friends(play: EpisodePlay) -> list[Event]:
    state = play.state
    parts = ["pal", "old_friend", *["villain"] * ("befriended" in state.has)]
    old = [who.name for who in state.legacy.people.values() if who.role == "old_friend"]
    old = [name for name in old if name != state.ideas.get("villain")][-_MOST_OLD_FRIENDS:]
    names = dict.fromkeys([*(state.ideas[part] for part in parts if part in state.ideas), *old])
    mentions = tuple(Mention(words=name, is_name=True) for name in names)
    return [Event.of("friends", None if names else "none", friends=mentions)]


def belongings(play: EpisodePlay) -> list[Event]:
    state = play.state
    things = (f"the {state.keepsake.name}",) if state.keepsake else ()
    carrying = [Event.of("carrying", None if things else "nothing", things=things)]
    if play.rules.story_only:
        return carrying
    has = [Event.of("hero_has", hero=h.id, hp=h.hp, treasure=h.treasure) for h in state.party]
    return [*carrying, *has] if things else has


TOPICS: dict[str, Callable[[EpisodePlay], list[Event]]] = {
    "villain": lambda play: _who(play, "villain"),
    "pal": lambda play: _who(play, "pal"),
    "motive": _motive,
    "stakes": _stakes,
    "own_idea": lambda _: [Event.of("own_idea_invited")],
    "friends": friends,
    "belongings": belongings,
}
