"""Events in, sentences out."""

import re
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass

from assistant.english import capitalised, indefinite_article, split_sentences, without_article
from assistant.game.dice import Dice
from assistant.game.moves import Event, Mention
from assistant.language.numbers import number_words
from assistant.language.script import Script, key_for
from assistant.messages import Voiced

# {monster}, {monster:a}, {monster:the}, {choices:or}, {hits:hit/hits}, {hero:said}
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_PUNCTUATED = re.compile(r"([.!?,:;\u2026][\"'\u2019\u201d)]*|^)\s*$")


def can_fill(wording: str, event: Event) -> bool:
    return all(found[1] in event.facts for found in PLACEHOLDER.finditer(wording))


def _in_voice(sentences: list[str], voice: tuple[float, float] | None) -> list[str]:
    if not (voice and sentences):
        return sentences
    sentences[0] = f'"{sentences[0]}'
    sentences[-1] += '"'
    return [Voiced(sentence, *voice) for sentence in sentences]


@dataclass(frozen=True)
class Narrator:
    script: Script
    # How often each list has been drawn on. Wordings come in turn, so none comes twice running.
    turns: MutableMapping[str, int]
    hero_names: Mapping[str, str]
    brief: bool = False

    def line(self, event: Event) -> list[str]:
        """What must be said of an event. Some events are for the screen alone."""
        if len(event.wordings) == 1:
            return _in_voice(self.fill(event.wordings[0], event), event.voice)
        key = str(event.variant) if event.wordings else key_for(self.script.lines, event)
        if key is None:
            return []
        wordings = [w for w in event.wordings or self.script.lines[key] if can_fill(w, event)]
        wordings = [w for w in wordings if f"{{{event.featured}}}" in w] or wordings
        if self.brief:
            wordings = sorted(wordings, key=lambda wording: len(wording.split()))[:2]
        said = self.fill(self.in_turn(key, wordings), event) if wordings else []
        return _in_voice(said, event.voice)

    def in_turn(self, key: str, wordings: list[str]) -> str:
        turn = self.turns.get(key, 0)
        self.turns[key] = turn + 1
        return wordings[turn % len(wordings)]

    def fill(self, wording: str, event: Event) -> list[str]:
        """Nothing, if the wording names a fact that this event lacks."""
        if not can_fill(wording, event):
            return []
        # Without a full stop, the voice would run on into the next sentence.
        wording += "" if _PUNCTUATED.search(wording) else "."
        # Split first, so that a full stop in a hero's name ends no sentence.
        sentences = [
            PLACEHOLDER.sub(lambda m: self.words(event.facts[m[1]], m[2] or ""), sentence)
            for sentence in split_sentences(wording)
        ]
        return list(map(capitalised, sentences))

    def words(self, fact: object, form: str = "") -> str:
        match fact:
            case tuple():
                return self._listed(fact, form)
            case Mention():
                return self._mentioned(fact, form)
            case Event():  # a phrase that goes inside another line
                return self._phrase(fact)
            case Dice():
                return self._dice(fact)
            case int() if "/" in form:
                one, _, many = form.partition("/")
                count = number_words(fact) if fact else self._name("none")
                return f"{count} {one if fact == 1 else many}"
            case int():
                return number_words(fact)
        if fact in self.hero_names and form != "said":
            return self.hero_names[str(fact)]
        name = self._name(str(fact))
        if form not in ("a", "the") or name[:1].isupper():
            return name
        which, _, kind = str(fact).rpartition(" ")
        if which and fact not in self.script.names:  # two ids, as in "second dracolich"
            name = f"{self._name(which)} {self._name(kind)}"
        article = indefinite_article(name) if form == "a" else form
        return f"{article} {name}"

    def _phrase(self, event: Event) -> str:
        phrase = " ".join(self.line(event)).removesuffix(".")
        names = (f.words for f in event.facts.values() if isinstance(f, Mention) and f.is_name)
        return phrase if phrase.startswith(tuple(names)) else phrase[:1].lower() + phrase[1:]

    def _mentioned(self, mention: Mention, form: str) -> str:
        if form == "who":
            return self.words(mention.owner or mention.id, "the")
        if mention.id:
            return self.words(mention.id, "the")
        is_known = form == "the" and not mention.is_name
        return f"the {without_article(mention.words)}" if is_known else mention.words

    def _name(self, word: str) -> str:
        return self.script.names.get(word) or word.replace("_", " ")

    def _listed(self, facts: tuple[object, ...], form: str) -> str:
        forms = form.split()
        article = next((word for word in forms if word != "or"), "")
        *others, last = [self.words(fact, article) for fact in facts] or [""]
        return f"{', '.join(others)} {'or' if 'or' in forms else 'and'} {last}" if others else last

    def _dice(self, dice: Dice) -> str:
        key = f"{'fate' if dice.fate else 'sided'}_{'die' if dice.count == 1 else 'dice'}"
        facts = {"count": dice.count, "sides": dice.sides}
        return PLACEHOLDER.sub(lambda m: number_words(facts[m[1]]), self.script.names[key])
