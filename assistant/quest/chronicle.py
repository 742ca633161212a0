"""What a family did in a quest, chapter by chapter, for the storybook."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.content.game_content import GameContent
from assistant.english import capitalised
from assistant.game.machine import Play
from assistant.language.narrator import Narrator
from assistant.quest.engine import chapters, passages, replays, tries
from assistant.quest.engine.rules import QuestRules
from assistant.quest.engine.state import Campaign, Memory, QuestPlay
from assistant.quest.schema import Character, Item, SceneChoice


@dataclass(frozen=True)
class Pictured:
    text: str
    picture: str | None


@dataclass(frozen=True)
class ChapterPage:
    number: int
    title: str
    goal: str
    picture: str | None
    high_points: list[Pictured]
    ideas: list[tuple[str, str]]  # what Raven asked, and what a child answered


@dataclass(frozen=True)
class Chronicle:
    title: str
    heroes: list[Pictured]  # with their titles
    keepsakes: list[Pictured]  # allies and items
    chapters: list[ChapterPage]
    last_words: str


def chronicle(content: GameContent, state: Campaign) -> Chronicle:
    rules: QuestRules = content.game.rules
    state = state.clone()
    play, quest = Play(rules, state), rules.text
    replays.abandon(play)
    narrator = Narrator(content.script, {}, {h.id: h.name for h in state.heroes if h.name})
    things: list[tuple[str, Character | Item]] = [*quest.characters.items(), *quest.items.items()]
    return Chronicle(
        quest.title,
        [hero_of(play, seat) for seat in range(len(state.heroes))],
        [
            Pictured(thing.name, thing.picture or name)
            for name, thing in things
            if name in state.has
        ],
        [_page(narrator, play, number) for number in state.begun if number <= len(quest.chapters)],
        content.script.names["finished" if chapters.is_whole(play) else "unfinished"],
    )


def hero_of(play: QuestPlay, seat: int) -> Pictured:
    hero, has = play.state.heroes[seat], play.state.has
    titles = [title for name, title in play.rules.text.titles.items() if has.get(name) == seat]
    name = (
        f"{hero.name or ''} the {(hero.kind if hero.name else hero.id).replace('_', ' ')}".strip()
    )
    return Pictured(", ".join([capitalised(name), *titles]), hero.kind)


def _page(narrator: Narrator, play: QuestPlay, number: int) -> ChapterPage:
    chapter = play.rules.text.chapters[number - 1]
    high_points: list[Pictured] = []
    ideas: list[tuple[str, str]] = []
    for memory, there in memories_of(play, number):
        high_points += retold(narrator, there, memory)
        ideas += _idea(narrator, there, memory)
    return ChapterPage(number, chapter.title, chapter.goal, chapter.picture, high_points, ideas)


def memories_of(play: QuestPlay, chapter: int) -> Iterator[tuple[Memory, QuestPlay]]:
    """Each with the game as if in its scene, since its text may name that scene's foe."""
    for memory in play.state.memories:
        if memory.chapter == chapter and memory.scene in play.rules.text.scenes:
            thing = memory.thing and memory.thing.replace("your ", "the ")
            there: dict[str, object] = {"scene": memory.scene, "monsters": [], "thing": thing}
            yield (
                memory.model_copy(update={"thing": thing}),
                Play(play.rules, play.state.model_copy(update=there)),
            )


def retold(narrator: Narrator, play: QuestPlay, memory: Memory) -> Iterator[Pictured]:
    scene = play.rules.text.scenes[memory.scene]
    outcome = scene.outcome(memory.outcome)
    if memory.outcome == tries.GENERAL:
        told = narrator.line(tries.told(play, "remembered", memory))
        yield Pictured(" ".join(told), memory.picture)
    elif outcome and outcome.memory:
        choice = scene.outcome(memory.outcome.removesuffix(".fail"))
        figure = scene.fight.monsters[0] if scene.fight else None
        picture = (choice.picture if isinstance(choice, SceneChoice) else figure) or memory.picture
        yield Pictured(
            " ".join(narrator.line(passages.event_for(play, outcome.memory, memory.seat))), picture
        )


def _idea(narrator: Narrator, play: QuestPlay, memory: Memory) -> Iterator[tuple[str, str]]:
    idea = play.rules.text.scenes[memory.scene].idea
    if idea and memory.outcome == "then" and idea.id in play.state.ideas:
        asked = " ".join(narrator.line(passages.event_for(play, idea.ask, memory.seat)))
        yield asked, play.state.ideas[idea.id]
