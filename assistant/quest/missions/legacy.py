"""What one story leaves for the next: friends, rivals, items, inventions and pages."""

from collections.abc import Iterable, Sequence
from typing import Any

from assistant.game.machine import Play
from assistant.quest.engine.state import Campaign, QuestPlay
from assistant.quest.missions import assembly
from assistant.quest.missions.rules import EpisodePlay
from assistant.quest.missions.schema import Pal, Villain
from assistant.quest.missions.state import Acquaintance, Episode, Legacy, Page

_MOST_INVENTIONS = 30


def gathered(earlier: Sequence[Play[Any, Any]]) -> Legacy:
    """All that these games have left. Where two disagree, the later episode is right."""
    whole = Legacy()
    for play in earlier:
        part = play.state.legacy if isinstance(play.state, Episode) else _of_a_quest(play)
        whole.episodes = max(whole.episodes, part.episodes)
        whole.seen |= {key: n for key, n in part.seen.items() if n > whole.seen.get(key, 0)}
        for name, who in part.people.items():
            whole.people[name] = max(whole.people.get(name, who), who, key=lambda w: w.since)
        whole.items |= part.items
        whole.inventions = _newest([*part.inventions, *whole.inventions])
    return whole


def pages_of(earlier: Iterable[Episode]) -> list[Page]:
    """Games on the shelf are read too, since one of those may have been brought back."""
    pages = {(page.episode, page.seed): page for state in earlier for page in state.pages}
    return [pages[key] for key in sorted(pages)]


def _newest(inventions: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(inventions))[-_MOST_INVENTIONS:]


def _things_tried(state: Campaign) -> list[str]:
    return [memory.thing for memory in state.memories if memory.deed and memory.thing]


def _of_a_quest(play: QuestPlay) -> Legacy:
    state, quest = play.state, play.rules.text
    allies = [(n, who) for n, who in quest.characters.items() if n in state.has and who.helps]
    carried = [name for name, idea in quest.ideas.items() if idea.carried and name in state.ideas]
    return Legacy(
        people={
            who.name: Acquaintance(name=who.name, voice=who.voice, picture=who.picture or name)
            for name, who in allies
        },
        items={
            item.name: item.model_copy(update={"picture": item.picture or name})
            for name, item in quest.items.items()
            if name in state.has and item.use
        },
        inventions=[*(state.ideas[name] for name in carried), *_things_tried(state)],
    )


def hand_on(play: EpisodePlay) -> None:
    """Adds what this episode has left."""
    state, legacy, pal = play.state, play.state.legacy, assembly.pal_of(play)
    _remember(play, "pal", pal, is_friend=True)
    _remember(play, "villain", assembly.villain_of(play), is_friend="befriended" in state.has)
    if "made_up" in state.has and (rival := state.guests.get("rival")):
        friend = {"role": "old_friend", "since": legacy.episodes}
        legacy.people[rival.name] = rival.model_copy(update=friend)
    if pal.gift and state.verdict == "won":
        legacy.items[pal.gift.name] = pal.gift
    legacy.inventions = _newest([*legacy.inventions, *_things_tried(state)])


def _remember(play: EpisodePlay, part: str, who: Pal | Villain, *, is_friend: bool) -> None:
    name, legacy = play.state.ideas[part], play.state.legacy
    legacy.people[name] = Acquaintance(
        name=name,
        voice=who.voice,
        picture=assembly.picture_of(play, part, who),
        role="old_friend" if is_friend else "rival",
        since=legacy.episodes,
    )
