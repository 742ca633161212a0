"""Reads the invented scenes, and sets each as a moment of a quest."""

import re
from dataclasses import dataclass, field, replace
from functools import cache

from assistant.game.moves import Command
from assistant.language.matcher.tokens import content_words
from training.matcher.situations import situation
from training.matcher.templates import SAYINGS, framed, is_held_out

_MOMENTS = {"choice": "a choice", "battle": "a quest's fight", "shop": "the shop"}
_MARKS = {"~": "acted", "=": "mention", '"': "talk_to", ".": "try"}
_OTHERS = {"?": "story_question", '"': "talk_to", "-": "talk_child"}


@dataclass(frozen=True)
class Option:
    command: Command
    deed: str
    wordings: list[str]  # as a quest would list them
    sayings: list[str]  # as children put it, each with its mark


@dataclass
class Scene:
    moment: str
    text: str
    options: list[Option] = field(default_factory=list)
    ideas: list[tuple[str, str]] = field(default_factory=list)  # deed and words
    others: list[tuple[str, str]] = field(default_factory=list)  # label and words

    @property
    def held_out(self):
        return is_held_out(self.text, one_in=3)

    def context(self, rng, without=""):
        """As in the campaign, with examples, or as in a family's quest, with the bare options."""
        base = situation(_MOMENTS[self.moment])
        options = rng.sample(self.options, len(self.options))
        examples = {}
        if rng.random() < 0.6:
            for option in options:
                listed = [unmarked(saying) for saying in option.sayings if saying != without]
                examples[option.command] = rng.sample(listed, min(5, len(listed)))
        usual = [offer for offer in base.offered if offer not in base.choices]
        return replace(
            base,
            offered=(*(option.command for option in options), *usual),
            choices={option.command: option.wordings for option in options},
            examples=examples,
            scene=self.text if rng.random() < 0.8 else "",
        )

    def fillings(self):
        sayings = [saying for option in self.options for saying in option.sayings]
        named = [saying[1:] for saying in sayings if saying.startswith("=")]
        plain = [option.wordings[0] for option in self.options]
        return {
            "do": plain * 2 + [saying for saying in sayings if saying[0] not in _MARKS],
            "named": named + [option.wordings[-1] for option in self.options],
        }

    def nouns(self):
        """The people and things of the scene, as far as its own sayings name them."""
        said = " ".join(words for _, words in (*self.ideas, *self.others))
        nouns = set(re.findall(r"\bthe (\w+)", said)) & content_words(self.text)
        return [f"the {noun}" for noun in sorted(nouns)]


def unmarked(saying):
    return saying.lstrip("".join(_MARKS))


def as_said(saying, moment, rng):
    """The words and the label of a saying. A bare verb or a name is usually put in a frame."""
    label, words = _MARKS.get(saying[0], "try"), unmarked(saying)
    if label == "mention":
        return framed(words, "shop" if moment == "shop" else "mention", rng), label
    is_bare = saying[0] not in _MARKS
    return framed(words, "request", rng) if is_bare and rng.random() < 0.65 else words, label


@cache
def scenes():
    found = []
    for line in (SAYINGS / "scenes.txt").read_text("utf-8").splitlines():
        if line.startswith("== "):
            found.append(Scene(*line.removeprefix("== ").split(": ", 1)))
        elif line.startswith("! "):
            found[-1].ideas += [tuple(idea.split(": ")) for idea in line[2:].split("; ")]
        elif line[:1] in _OTHERS:
            found[-1].others += [(_OTHERS[line[0]], words) for words in line[2:].split("; ")]
        elif line and not line.startswith("#"):
            deed, wordings, sayings = line.split(": ")
            scene, listed = found[-1], wordings.split(" / ")
            is_sold = scene.moment == "shop"
            name = str(len(scene.options))
            command = Command.of("buy", item=name) if is_sold else Command.of("choose", option=name)
            scene.options.append(Option(command, deed, listed, sayings.split("; ")))
    return found
