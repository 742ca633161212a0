"""The storybook of missions or of tales: a page for each."""

from assistant.english import without_article
from assistant.game.machine import any_play
from assistant.game.moves import Event, Mention
from assistant.language.narrator import Narrator
from assistant.quest import chronicle
from assistant.quest.chronicle import ChapterPage, Chronicle, Pictured
from assistant.quest.engine.state import chapter_of
from assistant.quest.missions.rules import EpisodePlay
from assistant.quest.missions.state import Page


def page(play: EpisodePlay) -> Page:
    """This episode, so far."""
    state, chapter = play.state, chapter_of(any_play(play))
    names = {hero.id: hero.name for hero in state.heroes if hero.name}
    narrator = Narrator(play.rules.stock.script, {}, names)
    lines, rooms = [], dict(play.rules.stock.storylets.rooms)
    for memory, there in chronicle.memories_of(any_play(play), 1):
        for line in chronicle.retold(narrator, there, memory):
            room = rooms.pop(memory.scene.removeprefix("room_"), None)
            text = _set_in(narrator, room.name, line.text) if room else line.text
            lines.append((text, line.picture))
    return Page(
        episode=state.legacy.episodes,
        seed=state.seed,
        title=chapter.title,
        goal=chapter.goal,
        picture=chapter.picture,
        lines=lines,
    )


def _set_in(narrator: Narrator, room: str, text: str) -> str:
    """Leads on from the last room to this one, unless the sentence names it already."""
    if without_article(room) in text:
        return text
    [lead] = narrator.line(Event.of("remembered_room", room=Mention(words=room, is_name=True)))
    starts_with_a_name = without_article(text) == text
    return f"{lead} {text if starts_with_a_name else text[0].lower() + text[1:]}"


def book(play: EpisodePlay) -> Chronicle:
    state, legacy = play.state, play.state.legacy
    pages = [*state.pages, *([page(play)] if state.memories and not state.outcome else [])]
    friends = [Pictured(w.name, w.picture) for w in legacy.people.values() if w.role != "rival"]
    gifts = [Pictured(item.name, item.picture) for item in legacy.items.values()]
    return Chronicle(
        title=play.rules.text.title,
        heroes=[chronicle.hero_of(any_play(play), seat) for seat in range(len(state.heroes))],
        keepsakes=[*friends, *gifts],
        chapters=[
            ChapterPage(
                number=number,
                title=each.title,
                goal=each.goal,
                picture=each.picture,
                high_points=[Pictured(*line) for line in each.lines],
                ideas=[],
            )
            for number, each in enumerate(pages, 1)
        ],
        last_words=play.rules.stock.script.names["unfinished"],
    )
