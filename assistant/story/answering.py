"""Finds what the story has to say to a child's question, small talk or idea."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import log
from typing import Any

from assistant.builtin import GRAMMARS
from assistant.english import ARTICLES, without_article
from assistant.game.lore import CastMember, Lore, Opening, Source, Topic
from assistant.game.moves import Event
from assistant.language.typed import plain_words

Likeness = Callable[[str, Sequence[str]], Sequence[float]]  # of some words to each text, up to 1

# A topic's score is its likeness, and this much for having all of the question's rarer words.
_FOR_SHARED_WORDS = 0.45
_NEEDED: dict[Source, float] = {
    "scene": 0.75,
    "story": 0.85,
    "choice": 0.7,
    "usual": 0.58,
    "term": 0.78,
    "here": 0.6,
    "earlier": 0.75,
}
_SURE = (0.1, 0.25)  # the margin that beats another reading; a usual question needs more
_NEAR_MISS = -0.36  # from here, the scene's own text may hold the answer, and is told as a quote
ALL_I_KNOW = Event.of("all_i_know")  # leads what may not be quite the answer
_DISTANT = ("story", "earlier")
_BY_CHANCE = 2.0  # among so many distant topics, a word or two is shared by chance
_SHORTLIST = 8  # of the topics beyond this scene; each text costs a run of the model
_SMALL_TALK = 0.4
_LONGEST_GREETING = 3  # words
# An idea's score is its likeness to an example, with more for the right deed and the right thing.
_FOR_THE_DEED = 0.25
_FOR_THE_THING = 0.38  # the two together are enough
_A_SIMILAR_THING = 0.6  # the likeness at which another thing counts neither for nor against
_NEEDED_BY_AN_IDEA = 0.62


@cache
def word_lists() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "listening.toml").read_text("utf-8"))


@cache
def dictionary() -> list[Topic]:
    entries = tomllib.loads((GRAMMARS / "glossary.toml").read_text("utf-8"))["glossary"].values()
    return [Topic(e["words"], [Event("passage", {}, wordings=(e["about"],))]) for e in entries]


@lru_cache(maxsize=8192)
def _stems(text: str, leaving_out: str = "common") -> tuple[str, ...]:
    """The words that matter, without their endings. `leaving_out` names a list of the others."""
    idle = {*ARTICLES, *word_lists()[leaving_out]}
    return tuple(_stem(word) for word in plain_words(text).split() if word not in idle)


def _stem(word: str) -> str:
    for ending in ("ing", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            return word.removesuffix(ending)
    return word


def names_any(words: str, names: Iterable[str]) -> bool:
    said = f" {' '.join(_stems(words, 'none'))} "
    return any(f" {' '.join(_stems(name, 'none'))} " in said for name in names)


def shares_a_word(words: str, other: str) -> bool:
    return not set(_stems(words)).isdisjoint(_stems(other))


def is_about(words: str, creature: str) -> bool:
    """Whether the words name the creature, or have a word such as "him" for it."""
    has_pronoun = not set(plain_words(words).split()).isdisjoint(word_lists()["pronouns"])
    return has_pronoun or shares_a_word(words, creature)


def nearby_texts(lore: Lore) -> list[str]:
    """The texts that any question or idea in this scene is compared with."""
    near = [topic for topic in [*lore.topics, *_usual(lore)] if topic.source not in _DISTANT]
    texts = [text for topic in near for text in _ways_to_ask(topic)]
    return texts + [text for each in lore.openings for text in [*each.examples, *each.things]]


def _usual(lore: Lore) -> list[Topic]:
    ways = word_lists()["usual"]
    return [Topic(ways[key], reply, "usual") for key, reply in lore.usual.items() if reply]


def definition(words: str, lore: Lore) -> Sequence[Event]:
    """The reply, if the words only ask who or what something is, and that is known."""
    said, rest = set(_stems(words, "none")), set(_stems(words, "asking_what"))
    is_general = not {"a", "an"}.isdisjoint(plain_words(words).split())
    terms = [*dictionary(), *lore.terms] if is_general else [*lore.terms, *dictionary()]
    found = [
        (len(name), term.reply)
        for term in terms
        for wording in term.wordings
        if said.issuperset(name := _stems(wording, "none")) and rest.issubset(name) and term.reply
    ]
    return max(found, key=lambda each: each[0], default=(0, []))[1]


def answer(words: str, lore: Lore, likeness: Likeness, *, if_sure: bool = False) -> Sequence[Event]:
    """The best reply to a question about the story. Nothing, if it has none."""
    if defined := definition(words, lore):
        return defined
    terms = [term for term in lore.terms if term.reply and names_any(words, term.wordings)]
    # The text has the usual name of whoever the child has another for.
    usual_names = [term.wordings[0] for term in terms if not names_any(words, term.wordings[:1])]
    question = " ".join([words, *usual_names])
    topics = [*lore.topics, *terms, *_usual(lore)]
    shared = sorted(zip(_shared_words(question, topics), topics, strict=True), key=lambda s: -s[0])
    distant = [each for each in shared if each[1].source in _DISTANT]
    near = [each for each in shared if each[1].source not in _DISTANT]
    if not _asks_what_if(words):
        near = [each for each in near if each[1].source != "choice"]

    def margin(share: float, topic: Topic) -> float:
        alike = max(likeness(question, _ways_to_ask(topic)))
        return alike + _FOR_SHARED_WORDS * share - _NEEDED[topic.source]

    margins = [(margin(*each), each[1]) for each in [*near, *distant[:_SHORTLIST]]]
    margins.sort(key=lambda each: -each[0])
    for score, topic in margins:
        if if_sure and (score < _SURE[topic.source == "usual"] or topic.source == "choice"):
            break
        if score >= 0 and topic.source not in ("earlier", "term"):
            return topic.reply
        if score >= 0 or (topic.source == "here" and score >= _NEAR_MISS):
            return [ALL_I_KNOW, *topic.reply]
    return []


def _asks_what_if(words: str) -> bool:
    said = f" {plain_words(words)} "
    is_open = any(f" {word} " in said for word in word_lists()["open_questions"])
    return not is_open or any(f" {phrase} " in said for phrase in word_lists()["what_if"])


def _ways_to_ask(topic: Topic) -> Sequence[str]:
    """The texts that a question is compared with."""
    if topic.source == "choice":
        return [frame.format(topic.wordings[0]) for frame in word_lists()["about_a_choice"]]
    if topic.source in ("scene", "story"):
        return [*topic.wordings, *_texts(topic.reply)]
    return _texts(topic.reply) if topic.source == "term" else topic.wordings


def _texts(events: Sequence[Event]) -> list[str]:
    return [wording for event in events for wording in event.wordings]


def _vocabulary(topic: Topic) -> Iterator[str]:
    is_quoted = topic.source in ("here", "earlier")  # its reply has the lines round it too
    for text in [*topic.wordings, *([] if is_quoted else _texts(topic.reply))]:
        yield from _stems(text)


def _shared_words(question: str, topics: Sequence[Topic]) -> list[float]:
    """For each topic, the share of the question's words that it has. Rare ones count for more."""
    asked = set(_stems(question))
    found = [asked.intersection(_vocabulary(topic)) for topic in topics]
    counts = Counter(word for words in found for word in words)
    weights = {word: log(2 + len(topics) / (1 + counts[word])) for word in asked}
    whole = sum(weights.values()) or 1
    return [
        sum(weights[word] for word in words) / (whole + _BY_CHANCE * (topic.source in _DISTANT))
        for words, topic in zip(found, topics, strict=True)
    ]


def spoken_to(words: str, lore: Lore) -> CastMember | None:
    """The character who is there and whom the words name."""
    return next((each for each in lore.speakers if names_any(words, each.names)), None)


def calls_to(words: str, names: Sequence[str]) -> bool:
    """Whether the words are said to someone of these names, and not just about them."""
    said = f" {plain_words(words)} "
    for name in filter(None, (plain_words(without_article(name)) for name in names)):
        before, found, _ = said.partition(f" {name} ")
        last_word = [word for word in before.split() if word not in ARTICLES][-1:]
        if found and set(last_word).isdisjoint(word_lists()["before_a_mention"]):
            return True
    return False


def is_greeting(words: str) -> bool:
    """Whether they are only hello or goodbye, and perhaps a name."""
    said = plain_words(words).split()
    return len(said) <= _LONGEST_GREETING and not {*said[:1]}.isdisjoint(word_lists()["greetings"])


def small_talk(words: str, speaker: CastMember, likeness: Likeness) -> str:
    """Which kind of small talk this is."""
    names = {word for name in speaker.names for word in plain_words(name).split()}
    rest = " ".join(word for word in plain_words(words).split() if word not in names) or "hello"
    scores = {kind: max(likeness(rest, ways)) for kind, ways in word_lists()["small_talk"].items()}
    best: str = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _SMALL_TALK else "other"


def opening_for(
    words: str, deed: str, thing: str | None, lore: Lore, likeness: Likeness
) -> Opening | None:
    """The scene's own result that fits an idea best, if one fits."""

    def score(opening: Opening) -> float:
        fits = max(likeness(words, opening.examples)) + _FOR_THE_DEED * (deed in opening.deeds)
        if names_any(words, opening.things):
            return fits + _FOR_THE_THING
        if thing and opening.things:
            return fits + max(likeness(without_article(thing), opening.things)) - _A_SIMILAR_THING
        return fits

    best = max(lore.openings, key=score, default=None)
    return best if best and score(best) >= _NEEDED_BY_AN_IDEA else None


def opening_by_deed(deed: str, thing: str | None, lore: Lore) -> Opening | None:
    """The scene's own result for a button's idea, which is only a deed and perhaps a thing."""
    for opening in lore.openings:
        if thing and opening.things:
            if deed in opening.deeds and names_any(thing, opening.things):
                return opening
        elif deed in opening.deeds[:1]:
            return opening
    return None
