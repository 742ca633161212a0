"""The storybook of missions or of tales: a page for each."""

from assistant.language.narrator import Narrator
from assistant.quest import chronicle
from assistant.quest.chronicle import ChapterPage, Chronicle, Pictured
from assistant.quest.engine.state import chapter_of
from assistant.quest.missions.rules import EpisodePlay, any_play
from assistant.quest.missions.state import Page


def page(play: EpisodePlay) -> Page:
    """This episode, so far."""
    state, chapter = play.state, chapter_of(any_play(play))
    names = {hero.id: hero.name for hero in state.heroes if hero.name}
    narrator = Narrator(play.rules.stock.script, {}, names)
    told = chronicle.page_of(narrator, any_play(play), 1).high_points
    return Page(
        episode=state.legacy.episodes,
        seed=state.seed,
        title=chapter.title,
        goal=chapter.goal,
        picture=chapter.picture,
        lines=[(line.text, line.picture) for line in told],
    )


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
