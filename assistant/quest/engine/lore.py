"""What a quest can tell the players just now, without giving away what has not been told."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import get_args

from assistant.game.lore import CastMember, Lore, Opening, Source, Topic
from assistant.game.moves import Command, Event, Mention
from assistant.language.narrator import PLACEHOLDER
from assistant.quest.engine import chapters, choices, passages, tries
from assistant.quest.engine.state import QuestPlay, chapter_of, is_true, scene_of
from assistant.quest.schema import Answer, Fact, Line, SceneChoice, SmallTalk, Term

_MOST_CLUES = 2
_MOST_WORDS = 36
_VAGUE = {"hero": "one of you", "friend": "a friend", "foe": "the monster"}


class Known:
    def __init__(self, play: QuestPlay) -> None:
        self._play, self._state, self._quest = play, play.state, play.rules.text
        self._scene = scene_of(play)

    def lore(self) -> Lore:
        quest, hints = self._quest, self._hints()
        return Lore(
            terms=[*self._glossary(), *self._items()],
            topics=[
                *(self._topic(answer, "scene") for answer in self._scene.answers.values()),
                *(self._topic(answer, "story") for answer in quest.answers.values()),
                *(
                    Topic([self._choice(c).do, *self._choice(c).also], [hints[c]], "choice")
                    for c in hints
                ),
                *self._text_so_far(),
            ],
            usual=self._usual(),
            hints=hints,
            speakers=[self._speaker(name) for name in tries.company(self._play)],
            absent=[*self._names_of_the_absent()],
            openings=[
                Opening(name, way.deeds, way.things, way.like)
                for name, way in tries.open_tries(self._play).items()
            ],
            creature=tries.creature(self._play),
        )

    @cached_property
    def _told(self) -> dict[str, None]:
        """The scenes up to this one, in order. A replay has not got to the later chapters."""
        state = self._state
        earlier = [state.records.get(start) for start in state.starts[: state.chapter - 1]]
        told = [memory.scene for memory in state.memories if memory.chapter < state.chapter]
        told += [scene for record in earlier if record for scene in record.told]
        told += [*state.visited, state.scene]
        return dict.fromkeys(scene for scene in told if scene in self._quest.scenes)

    def _latest(self, facts: Sequence[Fact]) -> Fact | None:
        """The last of the facts that is known."""
        for fact in reversed(facts):
            by_chapter = fact.chapter is not None and fact.chapter <= self._state.chapter
            by_scene = not self._told.keys().isdisjoint(fact.after)
            is_timeless = not (fact.after or fact.chapter)
            if (by_chapter or by_scene or is_timeless) and self._holds(fact):
                return fact
        return None

    def _holds(self, line: Line) -> bool:
        return line.holds(partial(is_true, self._play))

    def _events(self, lines: Sequence[Line]) -> list[Event]:
        return [self._event(text) for line in lines if self._holds(line) for text in line.say]

    def _event(self, text: str) -> Event:
        return passages.event_for(self._play, text)

    def _reply(self, facts: Sequence[Fact]) -> list[Event]:
        return self._events([fact]) if (fact := self._latest(facts)) else []

    def _topic(self, answer: Answer, source: Source) -> Topic:
        return Topic(answer.ask, self._reply(answer.say), source)

    def _glossary(self) -> Iterator[Topic]:
        for name, term in self._quest.glossary.items():
            shown = self._quest.characters.get(name) or self._quest.items.get(name)
            picture = (shown.picture or name) if shown else None
            yield Topic(self._names(term), self._reply(term.about), picture=picture)

    def _names(self, term: Term) -> list[str]:
        own = self._state.ideas.get(term.idea or "")
        return [*term.words, own] if own else term.words

    def _items(self) -> Iterator[Topic]:
        on_sale = chapter_of(self._play).shop if self._state.outcome else []
        for name, item in self._quest.items.items():
            if item.about and (name in self._state.has or name in on_sale):
                yield Topic([item.name], [self._event(item.about)], picture=item.picture or name)

    def _choice(self, command: Command) -> SceneChoice:
        return self._scene.choices[str(command.word("option"))]

    def _hints(self) -> dict[Command, Event]:
        hints = {}
        is_choosing = self._state.phase in ("choosing", "fighting")
        for command in choices.offered(self._play) if is_choosing else ():
            choice = self._choice(command)
            usual = Event.of("choice_hint", "risky" if choice.fail else None, choice=choice.do)
            hints[command] = self._event(choice.hint) if choice.hint else usual
        return hints

    def _text_so_far(self) -> Iterator[Topic]:
        """Each line that was surely heard, with its neighbours."""
        state, chapter = self._state, chapter_of(self._play)
        heard: list[tuple[Sequence[Line], Source]] = [
            (passage, "earlier")
            for passage in (chapter.previously, *chapter.progress[: state.progress])
        ]
        recent = list(dict.fromkeys([*state.visited, state.scene]))[-2:]
        for name in self._told:
            scene = self._quest.scenes[name]
            taken = [c for key, c in scene.choices.items() if f"{name}.{key}" in state.chosen]
            passages_heard = [scene.say, *(choice.say for choice in taken if not choice.fail)]
            heard += [(each, "here" if name in recent else "earlier") for each in passages_heard]
        for passage, source in heard:
            texts = [text for line in passage if not line.is_conditional for text in line.say]
            # Raven's own questions have been answered, or will end this reply anyway.
            texts = [text for text in texts if self._quest.spoken_by(text)[0] or text[-1] != "?"]
            events = [self._about_anyone(self._event(text)) for text in texts]
            for n, text in enumerate(texts):
                yield Topic([self._in_plain_words(text)], _around(events, n), source)

    def _about_anyone(self, event: Event) -> Event:
        """A save does not say which hero or monster a line was about."""
        vague = {name: Mention(words=_VAGUE[name]) for name in event.facts.keys() & _VAGUE.keys()}
        return replace(event, facts={**event.facts, **vague})

    def _in_plain_words(self, text: str) -> str:
        speaker, words = self._quest.spoken_by(text)
        known = _VAGUE | self._state.ideas
        words = PLACEHOLDER.sub(lambda found: known.get(found[1], "you"), words)
        return f"{self._quest.characters[speaker].name} says: {words}" if speaker else words

    def _usual(self) -> dict[str, Sequence[Event]]:
        play, state, quest = self._play, self._state, self._quest
        chapter, here = chapter_of(play), self._events(self._scene.say)
        clues = [
            line for step in chapter.progress[: state.progress][-_MOST_CLUES:] for line in step
        ]
        items = [f"the {item.name}" for name, item in quest.items.items() if name in state.has]
        items += [words for name, words in state.ideas.items() if self._is_carried(name)]
        friends = [ally.name for name, ally in quest.characters.items() if name in state.has]
        return {
            "goal": [chapters.recap(play)],
            "happening": here,
            "who": self._about_whoever_is_here() or here,
            "said": [event for event in here if event.voice] or here,
            "clues": self._events(clues or chapter.previously) or [chapters.recap(play)],
            "carrying": [Event.of("carrying", None if items else "nothing", things=(*items,))],
            "friends": [Event.of("friends", None if friends else "none", friends=(*friends,))],
        }

    def _about_whoever_is_here(self) -> list[Event]:
        terms = (self._quest.glossary.get(name) for name in self._scene.cast[:1])
        return [event for term in terms if term for event in self._reply(term.about)]

    def _is_carried(self, name: str) -> bool:
        return name in self._play.rules.ideas and self._play.rules.ideas[name].carried

    def _names_of_the_absent(self) -> Iterator[str]:
        company = tries.company(self._play)
        for name, character in self._quest.characters.items():
            if name not in company:
                term = self._quest.glossary.get(name)
                yield from (character.name, *(self._names(term) if term else ()))

    def _speaker(self, name: str) -> CastMember:
        character = self._quest.characters[name]
        voice = (character.voice.pitch, character.voice.pace)
        replies = {}
        for kind in get_args(SmallTalk):
            facts = character.chat.get(kind) or character.chat.get("other", [])
            if fact := self._latest(facts):
                said = passages.any_of(self._play, fact.say)
                replies[kind] = replace(said, variant=f"{name}_{kind}", voice=voice)
            elif facts:
                replies[kind] = Event.of("says_nothing", who=character.name)
            else:
                replies[kind] = Event("small_talk", {"who": character.name}, kind, voice=voice)
        term = self._quest.glossary.get(name)
        names = [character.name, *(self._names(term) if term else ())]
        return CastMember(name, names, replies, picture=character.picture or name)


def _around(events: list[Event], place: int) -> list[Event]:
    """One line, and as many of its two neighbours as a short answer has room for."""
    for lines in (events[max(0, place - 1) : place + 2], events[place : place + 2]):
        if sum(len(line.wordings[0].split()) for line in lines) <= _MOST_WORDS:
            return lines
    return [events[place]]
