"""The shape of a quest file. docs/families/writing-a-quest.md explains every key."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import BeforeValidator, Field, StringConstraints

from assistant.content.overrides.normalize import as_id
from assistant.content.tables import as_list
from assistant.game.rules import Amount, Entry
from assistant.language.typed import plain_words

T = TypeVar("T")
_ID = r"^[a-z][a-z0-9_]*$"
_NAME = re.compile(r"\w[\w'. ]*")  # of a speaker: not the start of {wolf:who}


@lru_cache(maxsize=4096)
def quest_key(words: str) -> str:
    """An id as a quest spells it: `tree_house` for "Tree House", and `two_owls` for "2 owls"."""
    if re.fullmatch(_ID, words):
        return words
    return as_id(plain_words(words) if words[:1].isdigit() else words)


def _as_id(value: object) -> object:
    return quest_key(value) if isinstance(value, str) else value


def _text_as(key: str) -> BeforeValidator:
    """Lets plain text stand for a table that has only this key."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


AnyCase = Annotated[T, BeforeValidator(_as_id)]
OneOrMore = Annotated[list[T], BeforeValidator(as_list)]
Id = Annotated[str, StringConstraints(pattern=_ID, max_length=60), BeforeValidator(_as_id)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
SceneSound = Literal[
    "door", "steps", "wind", "thunder", "splash", "drip", "bell",
    "owl", "magic", "rattle", "snore", "growl", "music", "cheer",
]  # fmt: skip


Deed = Literal[
    "give", "feed", "hug", "sing", "dance", "joke", "tickle", "play", "hide", "ride", "ask",
    "scare", "trick", "build", "magic", "throw", "climb", "run", "wash", "help", "look", "take",
    "hurt", "other",
]  # fmt: skip
SmallTalk = Literal["hello", "how", "name", "likes", "advice", "kindness", "goodbye", "other"]
# What can happen on a mission's board. missions/effects.py carries them out.
Effect = Literal[
    "monster", "guard", "prowl", "toughen", "bump", "steal", "push", "whisk", "swap", "stick",
    "jinx", "huddle", "luck", "speed", "calm", "shortcut", "time",
]  # fmt: skip


class Conditional(Entry):
    needs: OneOrMore[Id] = Field([], alias="if")
    unless: OneOrMore[Id] = []

    def holds(self, is_true: Callable[[str], bool]) -> bool:
        return all(map(is_true, self.needs)) and not any(map(is_true, self.unless))

    @property
    def is_conditional(self) -> bool:
        return bool(self.needs or self.unless)


class Line(Conditional):
    say: OneOrMore[Text]


class Branch(Conditional):
    to: Id


Passage = OneOrMore[Annotated[Line, _text_as("say")]]


class Fact(Line):
    """What Raven may say once a scene in `after` has been told, or from `chapter` on."""

    after: OneOrMore[Id] = []
    chapter: Annotated[int, Field(ge=1)] | None = None


FactList = OneOrMore[Annotated[Fact, _text_as("say")]]


class Term(Entry):
    """An entry of the glossary. The last of its facts that is known is the answer."""

    words: Annotated[OneOrMore[Text], Field(min_length=1)]
    about: FactList
    idea: Id | None = None  # the children's own name for it


class Answer(Entry):
    ask: Annotated[OneOrMore[Text], Field(min_length=1)]
    say: FactList


class Outcome(Entry):
    say: Passage = []
    gain: OneOrMore[Id] = []
    lose: OneOrMore[Id] = []
    treasure: Amount = 0
    progress: bool = False
    hurt: bool = False
    heal: bool = False
    effect: AnyCase[Effect] | None = None
    memory: Text | None = None
    next: OneOrMore[Annotated[Branch, _text_as("to")]] = []


class ActionOutcome(Outcome):
    """An outcome that can also land hits, if it comes in a fight."""

    hits: Amount = 0


class SceneChoice(ActionOutcome, Conditional):
    do: Text
    also: OneOrMore[Text] = []
    like: OneOrMore[Text] = []
    hint: Text | None = None
    picture: Id | None = None
    hero: Id | None = None
    fail: Annotated[ActionOutcome, _text_as("say")] | None = None

    @property
    def is_conditional(self) -> bool:
        return super().is_conditional or self.hero is not None


class Try(ActionOutcome):
    """What comes of one kind of idea, in one scene."""

    deeds: OneOrMore[Deed] = []
    things: OneOrMore[Text] = []
    like: Annotated[OneOrMore[Text], Field(min_length=1)]
    solves: bool = False


Ending = Annotated[Outcome, _text_as("say")]


class Riddle(Entry):
    example: ClassVar = 'Ask the riddle in say, and write riddle = { answers = ["a piano"] }.'
    answers: Annotated[OneOrMore[Text], Field(min_length=1)]
    wrong: OneOrMore[Text] = []
    hints: OneOrMore[Passage] = []
    right: Ending = Outcome()
    fail: Ending = Outcome()


class Idea(Entry):
    example: ClassVar = 'Write idea = { id = "pet", ask = "Who is it?", choices = ["a cat"] }.'
    id: Id
    ask: Text
    choices: Annotated[OneOrMore[Text], Field(min_length=1, max_length=3)]
    name: bool = False
    carried: bool = False


class Fight(Entry):
    monsters: Annotated[OneOrMore[Id], Field(min_length=1, max_length=3)]
    name: Text | None = None
    hp: Annotated[int, Field(ge=1, le=20)] | None = None
    boss: bool = False
    acts: OneOrMore[Passage] = []
    weaker: OneOrMore[Passage] = []
    silly: Passage = []
    won: Ending = Outcome()


class Scene(Outcome):
    picture: Id | None = None
    sound: SceneSound | None = None
    tile: bool = False
    rest: Passage = []
    moments: dict[Id, Passage] = {}
    ask: Passage = []
    choices: dict[Id, SceneChoice] = {}
    riddle: Riddle | None = None
    idea: Idea | None = None
    then: Ending = Outcome()
    fight: Fight | None = None
    cast: OneOrMore[Id] = []
    creature: Text | None = None
    answers: dict[Id, Answer] = {}
    tries: dict[Id, Try] = {}
    end: bool = False
    ending: Id | None = None

    @property
    def is_last(self) -> bool:
        return self.end or self.ending is not None

    @property
    def gives(self) -> list[str]:
        """The ids that are true once the scene has been played, whatever was chosen."""
        return [*self.gain, *([self.idea.id] if self.idea else [])]

    def outcomes(self) -> Iterator[tuple[str, Outcome]]:
        """Each outcome that the players can bring about here, by its key within the scene."""
        for name, choice in self.choices.items():
            yield f"choices.{name}", choice
            if choice.fail:
                yield f"choices.{name}.fail", choice.fail
        yield from ((f"tries.{name}", way) for name, way in self.tries.items())
        if self.riddle:
            yield from (("riddle.right", self.riddle.right), ("riddle.fail", self.riddle.fail))
        if self.idea:
            yield "then", self.then
        if self.fight:
            yield "fight.won", self.fight.won

    def outcome(self, key: str) -> Outcome | None:
        """The empty key is the scene itself."""
        return dict(self.outcomes()).get(key) if key else self


class Chapter(Entry):
    title: Text
    goal: Text
    start: Id
    picture: Id | None = None
    progress: OneOrMore[Passage] = []
    previously: Passage = []
    hook: Passage = []
    shop: OneOrMore[Id] = []
    shop_say: Passage = []
    assume: OneOrMore[Id] = []
    powers: dict[Id, Passage] = {}


class CharacterVoice(Entry):
    pitch: Annotated[float, Field(ge=-6, le=6)] = 0  # semitones
    pace: Annotated[float, Field(ge=0.8, le=1.25)] = 1


class Character(Entry):
    name: Text
    voice: CharacterVoice = CharacterVoice()
    picture: Id | None = None
    helps: OneOrMore[Passage] = []
    chat: dict[SmallTalk, FactList] = {}


class Item(Entry):
    name: Text
    picture: Id | None = None
    use: Literal["hit", "heal", "shield"] | None = None
    price: Amount = 0
    about: Text | None = None


class Quest(Entry):
    format: Literal[1] = 1
    title: Text
    characters: dict[Id, Character] = {}
    items: dict[Id, Item] = {}
    titles: dict[Id, Text] = {}
    glossary: dict[Id, Term] = {}
    answers: dict[Id, Answer] = {}
    chapters: Annotated[OneOrMore[Chapter], Field(min_length=1, max_length=50)]
    scenes: Annotated[dict[Id, Scene], Field(max_length=1000)]

    @property
    def ideas(self) -> dict[str, Idea]:
        return {scene.idea.id: scene.idea for scene in self.scenes.values() if scene.idea}

    def reached_from(self, start: str) -> list[str]:
        """The scenes that any path from this one leads to, the nearest first."""
        found, seen = [start], {start}
        for name in found:
            scene = self.scenes[name]
            outcomes = [] if scene.is_last else [scene, *dict(scene.outcomes()).values()]
            onward = dict.fromkeys(b.to for each in outcomes for b in each.next if b.to not in seen)
            found += onward
            seen.update(onward)
        return found

    def only_from(self, start: str) -> set[str]:
        """The ids that can be gained after this scene, and nowhere else."""
        ours = set(self.reached_from(start)) if start in self.scenes else set()
        here, elsewhere = set[str](), {name for each in self.chapters for name in each.shop}
        for name, scene in self.scenes.items():
            for outcome in [scene, *dict(scene.outcomes()).values()]:
                (here if name in ours else elsewhere).update(outcome.gain)
        return here - elsewhere

    def spoken_by(self, wording: str) -> tuple[str | None, str]:
        """The character that a wording starts with, as in "mabel: Hello!", and their words."""
        name, colon, words = wording.partition(":")
        known = colon and _NAME.fullmatch(name) and quest_key(name) in self.characters
        return (quest_key(name), words.strip()) if known else (None, wording)
