"""Whether a file of storylets can be played."""

from collections.abc import Iterator

from assistant.content.lint import UnknownWords
from assistant.content.overrides.problems import Problem, shown
from assistant.content.tables import Key
from assistant.game.junior.rules import JuniorRules
from assistant.language.grammar import Grammar
from assistant.language.narrator import PLACEHOLDER
from assistant.language.typed import plain_words
from assistant.quest import checks
from assistant.quest.missions.dealing import GUESTS
from assistant.quest.missions.schema import Goal, Named, Pick, Room, Storylets, Twist, Villain
from assistant.quest.schema import Character, Conditional, Line, Outcome, Quest, Scene

_SPEAKERS = ("pal", "villain", "old_friend", "rival")
_PLACEHOLDERS = {"hero", "friend", "heroes", "thing", "pal", "villain", "place", "prize"}
_CONDITIONS = ("story", "alone", "young", "failed", "monsters", *GUESTS)
_ONLY_IN_A_QUEST = ("next", "fight", "idea", "end", "ending", "tile", "progress", "hits")
_TEXTS = ("memory", "won_memory", "lost_memory", "hint", "about", "prize_about", "goal")
# The picks are told in turn, so each can name only those before it.
_NOT_YET = {"pals": {"villain", "place"}, "villains": {"place"}}


def errors(file: Storylets, everything: Storylets, junior: JuniorRules) -> Iterator[Problem]:
    speakers = dict.fromkeys(_SPEAKERS, Character(name="somebody")) | everything.characters
    cast = Quest.model_construct(characters=speakers)
    gained = {
        n for _, part in checks.parts(everything) if isinstance(part, Outcome) for n in part.gain
    }
    conditions = {*_CONDITIONS, *gained, *junior.heroes}
    for place, part in checks.parts(file):
        known = _placeholders(file, place)
        texts = part.say if isinstance(part, Line) else [getattr(part, key, None) for key in _TEXTS]
        for text in texts:
            yield from checks.in_text(
                place, text if isinstance(text, str) else "", cast, {"": known}
            )
        if isinstance(part, Conditional):
            yield from checks.unknown(place, [*part.needs, *part.unless], conditions, "condition")
        for key in part.model_fields_set.intersection(_ONLY_IN_A_QUEST):
            yield Problem((*place, key), "only a quest can have this. Take it out.")
        if isinstance(part, Scene):
            yield from checks.unknown(place, part.cast, speakers, "character")
            yield from checks.in_scene(place, part, junior)
        if isinstance(part, Named):
            yield from _unsayable(place, part)
        yield from _of_its_kind(place, part, everything, junior)


def _placeholders(file: Storylets, place: Key) -> set[str]:
    twist = file.twists.get(place[1]) if place[:1] == ("twists",) else None
    is_told_at_once = place[2:3] in (("intro",), ("again",))
    too_soon = _NOT_YET.get(place[0], set()) if is_told_at_once else set()
    return (_PLACEHOLDERS | {*(twist.needs if twist else ())} & {*GUESTS}) - too_soon


def _unsayable(place: Key, part: Named) -> Iterator[Problem]:
    for words in (part.name, *part.also):
        if not plain_words(words) or PLACEHOLDER.search(words) or {"{", "}"} & set(words):
            yield Problem(place, f'"{shown(words)}" cannot be said. Use plain words.')


def _of_its_kind(
    place: Key, part: object, everything: Storylets, junior: JuniorRules
) -> Iterator[Problem]:
    if isinstance(part, Room):
        yield from checks.unknown(place, part.places, everything.places, "place")
    if isinstance(part, Room | Twist) and not part.say:
        yield Problem(place, 'Raven has nothing to tell here. Add say = "...".')
    if isinstance(part, Villain):
        yield from checks.unknown(place, [part.figure, part.helpers], junior.monsters, "monster")
    if isinstance(part, Goal) and not part.task:
        yield Problem(place, 'the heroes have nothing to say. Add task = "pick it up".')


def unheard(file: Storylets, grammar: Grammar, unknown_words: UnknownWords) -> Iterator[Problem]:
    """The words that players must say, and that the speech model does not know."""
    said: list[tuple[Key, str]] = []
    for place, part in checks.parts(file):
        if isinstance(part, Scene):
            said += [((*place, *key), words) for key, words in checks.sentences_in(part)]
        if isinstance(part, Room) or (isinstance(part, Pick) and not part.stand_in):
            said.append((place, part.name))
        if isinstance(part, Goal):
            said += [(place, words) for words in part.task]
    return checks.unheard_among(said, grammar, unknown_words)
