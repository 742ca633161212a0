"""The tale of a saved game, gathered for printing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from assistant.content.game_content import GameContent
from assistant.game.moves import Event
from assistant.game.state import State
from assistant.language.narrator import PLACEHOLDER, Narrator
from assistant.story.memory import StoryText, Tale, all_numbered, beat

_MOST_VIGNETTES = 6
_MOST_QUESTIONS = 3


@dataclass(frozen=True)
class Storybook:
    title: str
    heroes: list[str]
    beats: list[str]
    vignettes: list[str]
    deeds: list[str]
    ending: list[str]
    questions: list[str]  # Raven keeps no answers, so the page leaves room to write them


def storybook(content: GameContent, state: State[Any], tale: Tale) -> Storybook:
    script = content.script
    narrator = Narrator(script, {}, {hero.id: hero.name for hero in state.heroes if hero.name})
    adventure = script.adventures.get(tale.adventure or "", {})
    everyone = Event.of("story", heroes=tuple(hero.id for hero in state.heroes))

    def told(candidates: Iterable[StoryText]) -> list[str]:
        """Those that were told in this game, in the order told."""
        by_id = {text.id: text.wording for text in candidates}
        wordings = [by_id[name].removeprefix("{hero}, ") for name in tale.told if name in by_id]
        # The save does not say which hero or monster a line was about, so such a line is left out.
        plain = [w for w in wordings if all(m[1] == "heroes" for m in PLACEHOLDER.finditer(w))]
        return [" ".join(narrator.fill(wording, everyone)) for wording in plain]

    beats = told(beat(key, wording) for key, wording in adventure.items())
    ending = [beats.pop()] if state.outcome and len(beats) > 1 else []
    return Storybook(
        title=adventure.get("title") or narrator.words("untitled"),
        heroes=[
            f"{hero.name} the {narrator.words(hero.kind, 'said')}"
            if hero.name
            else narrator.words(hero.id, "the")
            for hero in state.heroes
        ],
        beats=beats,
        vignettes=told(all_numbered("scene", script.scenes))[:_MOST_VIGNETTES],
        deeds=[" ".join(narrator.line(deed)) for deed in content.game.deeds(state)],
        ending=[*ending, narrator.words("finished" if state.outcome else "unfinished")],
        questions=told(all_numbered("question", script.questions))[:_MOST_QUESTIONS],
    )
