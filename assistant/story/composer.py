"""Puts a reply together: the facts, then as much lesson, story and flourish as it has room for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from assistant.content.game_content import GameContent
from assistant.game.moves import Event
from assistant.game.state import Hero, State
from assistant.language.narrator import Narrator
from assistant.language.script import key_for
from assistant.messages import Sound, Speech, sentences
from assistant.story.memory import Audience, StoryText, Tale, beat, numbered

_ANY_TIME = "any_time"  # the key of the story prompts that fit whatever happened
_MOST_ASKED = 100  # story prompts remembered, so that a save does not grow without end


@dataclass(frozen=True)
class Lesson:
    id: str
    last_sentence: str  # it counts as taught once this has been spoken


@dataclass(frozen=True)
class Narration:
    """A reply's words, and what they would mark as told."""

    result: Speech
    story_prompt: list[str]  # an open question for a child
    prompt: Speech  # what to do next
    tale: Tale
    audience: Audience
    lesson: Lesson | None
    story: list[str]  # the sentences of `result` that are a beat, or a quest's own text

    @property
    def speech(self) -> Speech:
        return [*self.result, *self.story_prompt, *self.prompt]

    @property
    def question(self) -> list[str]:
        """The sentences that ask for the next input, without the lesson before them."""
        asked = sentences(self.prompt) or self.story_prompt
        last = self.lesson and self.lesson.last_sentence
        return asked[asked.index(last) + 1 :] if last and last in asked else asked


def _words(speech: Sequence[str | Sound]) -> int:
    return sum(len(sentence.split()) for sentence in sentences(speech))


def narrator_for(
    content: GameContent, turns: dict[str, int], heroes: Sequence[Hero], audience: Audience
) -> Narrator:
    names = {hero.id: hero.name for hero in heroes if hero.name}
    return Narrator(content.script, turns, names, brief=audience.length == "short")


class ReplyComposer:
    """Composes one reply. It works on copies, so it changes nothing that it is given."""

    def __init__(
        self, content: GameContent, audience: Audience, tale: Tale, heroes: Sequence[Hero]
    ) -> None:
        self._content, self._script = content, content.script
        self._audience, self._tale = Audience.model_validate(audience.model_dump()), tale.clone()
        self._lesson: Lesson | None = None
        self._story: list[str] = []
        turns = self._audience.turns.setdefault(content.game.name, {})
        self._narrator = narrator_for(content, turns, heroes, audience)

    def compose(
        self, events: Sequence[Event], prompt: Event | None, lull: State[Any] | None = None
    ) -> Narration:
        """`lull` is the game's state, if it can wait while a child tells a story."""
        if any(event.name == "begins" for event in events):
            self._choose_adventure()
        # The prompt has first claim on the one lesson, as it says what to do next.
        ending: Speech = [*self._teach(prompt), *self._narrator.line(prompt)] if prompt else []
        for_sidekick = [event for event in events if event.name == "sidekick_asked"]
        events = [event for event in events if event not in for_sidekick]
        told = [self._event(event) for event in events]
        room = self._content.game.rules.pace.reply_words - sum(map(_words, [*told, ending]))
        if for_sidekick:
            story_prompt = self._narrator.line(for_sidekick[-1])
        elif named := [event for event in events if event.name == "hero_met"]:
            story_prompt = self._ask_about(named[0])
        else:
            story_prompt = self._story_prompt(events, lull, room) if lull else []
        room -= _words(story_prompt)
        # The last thing that happened matters most, so it gets the room first.
        for event, speech in reversed(list(zip(events, told, strict=True))):
            flourish = self._flourish(event, room)
            speech += flourish
            room -= _words(flourish)
        result = [part for speech in told for part in speech]
        return Narration(
            result, story_prompt, ending, self._tale, self._audience, self._lesson, self._story
        )

    def _choose_adventure(self) -> None:
        begun = self._audience.adventures_begun
        if untold := [name for name in self._content.own_adventures if name not in begun]:
            self._tale.adventure = untold[0]
            begun.append(untold[0])
        elif names := list(self._script.adventures):
            self._tale.adventure = self._narrator.in_turn("adventure", names)

    def _event(self, event: Event) -> Speech:
        cue = self._script.cues.get(event.name) or event.facts.get("cue")
        line = self._narrator.line(event)
        if event.wordings:
            self._story += line
        return [
            *([Sound(str(cue))] if cue else []),
            *line,
            *(self._beat(event) or self._vignette(event)),
            *self._teach(event),
        ]

    def _beat(self, event: Event) -> list[str]:
        beats = self._script.adventures.get(self._tale.adventure or "", {})
        key = key_for(beats, event)
        said = self._once(beat(key, beats[key]), event) if key else []
        self._story += said
        return said

    def _vignette(self, event: Event) -> list[str]:
        key = key_for(self._script.scenes, event)
        if key and not self._narrator.brief:
            by_id = {text.id: text for text in numbered("scene", key, self._script.scenes[key])}
            for _ in by_id:
                vignette = by_id[self._narrator.in_turn(f"scene.{key}", list(by_id))]
                if said := self._once(vignette, event):
                    return said
        return []

    def _once(self, text: StoryText, event: Event) -> list[str]:
        if text.id in self._tale.told:
            return []
        self._tale.told.append(text.id)
        return self._narrator.fill(text.wording, event)

    def _teach(self, event: Event) -> list[str]:
        """One lesson to a reply."""
        key = key_for(self._script.lessons, event)
        name = f"{self._content.game.name}.{key}"
        if not key or self._lesson or self._audience.tutorial == "off":
            return []
        if name in self._audience.taught:
            return []
        if said := self._narrator.fill(self._script.lessons[key], event):
            self._lesson = Lesson(name, said[-1])
        return said

    def _flourish(self, event: Event, room: int) -> list[str]:
        key = key_for(self._script.colour, event)
        if not key or self._narrator.brief:
            return []
        wordings, turns = self._script.colour[key], self._narrator.turns
        turn = turns.get(f"colour.{key}", 0)
        flourish = self._narrator.fill(wordings[turn % len(wordings)], event)
        if _words(flourish) > room:
            return []
        turns[f"colour.{key}"] = turn + 1
        return flourish

    def _story_prompt(self, events: Sequence[Event], state: State[Any], room: int) -> list[str]:
        """About one a round, to a hero who has had no more of them than anyone else."""
        tale, stories = self._tale, self._audience.stories
        if stories == "none" or state.turns_taken <= tale.due:
            return []
        playing = {hero.id: seat for seat, hero in enumerate(state.heroes) if hero.playing}
        # Only recent prompts count, or a latecomer would get them all.
        recent = tale.asked[-len(playing) + 1 :] if len(playing) > 1 else []
        waiting = {hero: seat for hero, seat in playing.items() if seat not in recent}
        interval = self._content.game.rules.pace.rounds_per_story[stories] * max(2, len(playing))
        about = [event for event in reversed(events) if event.facts.get("hero") in waiting]
        if state.turns_taken > tale.due + interval:
            about += [Event.of(_ANY_TIME, hero=hero) for hero in waiting]
        for event in about:
            if said := self._ask_about(event, room):
                tale.asked = [*tale.asked, waiting[str(event.facts["hero"])]][-_MOST_ASKED:]
                # A late prompt brings the next one forward, but they never come in a rush.
                tale.due = max(tale.due + interval, state.turns_taken - interval)
                return said
        return []

    def _ask_about(self, event: Event, room: float = float("inf")) -> list[str]:
        """A story prompt that this family has not heard since the supply last ran out."""
        pools = self._script.questions
        key = key_for(pools, event)
        if not key or self._audience.stories == "none":
            return []
        spent, supply = self._audience.questions_spent, self._prompts(key)
        if key in (_ANY_TIME, "hero_met") and all(text.id in spent for text in supply):
            # The prompts of last resort have run out, so all may be asked again.
            keys = pools if key == _ANY_TIME else [key]
            again = {text.id for k in keys for text in self._prompts(k)}
            spent[:] = [name for name in spent if name not in again]
        for text in supply:
            if text.id in spent or _words(self._narrator.fill(text.wording, event)) > room:
                continue
            if said := self._once(text, event):
                spent.append(text.id)
                return said
        return []

    def _prompts(self, key: str) -> list[StoryText]:
        return numbered("question", key, self._script.questions[key])
