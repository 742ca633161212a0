"""Whether a quest can be played: its names, its placeholders and the sentences it listens for."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice

from pydantic import BaseModel

from assistant.content.game_content import GameContent
from assistant.content.lint import UnknownWords
from assistant.content.overrides import limits
from assistant.content.overrides.problems import Problem, shown, suggestion
from assistant.content.tables import Key
from assistant.game.junior.rules import JuniorRules
from assistant.language.grammar import Grammar
from assistant.language.narrator import PLACEHOLDER
from assistant.language.phrasebook import Phrasebook
from assistant.language.scene_book import as_spoken
from assistant.language.typed import plain_words
from assistant.quest.paths import Paths
from assistant.quest.schema import (
    Branch,
    Chapter,
    Conditional,
    Fact,
    Line,
    Outcome,
    Quest,
    Scene,
    SceneChoice,
    Term,
    quest_key,
)

_BUILT_IN_CONDITIONS = ("story", "alone", "young")
_PLACEHOLDERS = ("hero", "friend", "heroes", "foe", "thing")
_SPEAKER = re.compile(r"([a-z][a-z0-9_]*): ")
_NAMED_SPEAKER = re.compile(r"([^\W\d_a-z][\w'.]*(?: [^\W\d_a-z][\w'.]*){0,2}): ")
# A scene's sentences come before Raven's, so they should leave these commands alone.
_NEEDED = (
    "yes", "no", "undo", "repeat", "help", "pause", "scared", "hurry",
    "fight", "shoot", "heal", "power", "together", "hint",
)  # fmt: skip


def errors(quest: Quest, content: GameContent, slips: Sequence[Problem] = ()) -> list[Problem]:
    """What keeps a quest from being played. `slips` were found and mended as it was read."""
    # A scene may only seem a dead end because of what had to be taken out of it.
    mended = {slip.place[:2] for slip in slips}
    dead_ends = (each for each in Paths(quest).dead_ends() if each.place[:2] not in mended)
    names = _unknown_names(quest, content.game.rules)
    found = chain(
        names,
        _unknown_in_replies(quest),
        dead_ends,
    )
    return [*slips, *islice(found, limits.PROBLEMS + 1)]


def warnings(quest: Quest, content: GameContent) -> list[Problem]:
    """What is probably a slip, though it does not stop play."""
    found = [*_unknown_speakers(quest), *_hidden_commands(quest, content.phrasebook())]
    starts = {chapter.start for chapter in quest.chapters}
    ways = {part.to for _, part in parts(quest) if isinstance(part, Branch)}
    paths, heroes = Paths(quest), list(content.game.rules.heroes)
    if starts | ways <= quest.scenes.keys() and not any(paths.dead_ends()):
        found += [*paths.never_reached([*_BUILT_IN_CONDITIONS, *heroes]), *paths.traps(heroes)]
    return found


def unheard(quest: Quest, grammar: Grammar, unknown_words: UnknownWords) -> Iterator[Problem]:
    """The words that players must say, and that the speech model does not know."""
    said = [
        (("scenes", name, *key), sentence)
        for name, scene in quest.scenes.items()
        for key, sentence in sentences_in(scene)
    ]
    said += [(("items", name), item.name) for name, item in quest.items.items()]
    return unheard_among(said, grammar, unknown_words)


def unheard_among(
    said: Sequence[tuple[Key, str]], grammar: Grammar, unknown_words: UnknownWords
) -> Iterator[Problem]:
    for place, sentence in said:
        spelled = " ".join(grammar.sounds(as_spoken(sentence))).split()
        for word in sorted(unknown_words(spelled)):
            fix = "Use a commoner word, or spell it under [sounds_like] in a heard file."
            yield Problem(place, f'the speech model cannot hear "{shown(word)}". {fix}')


def sentences_in(scene: Scene) -> Iterator[tuple[Key, str]]:
    """All that a scene listens for. Sentences with the same key mean the same."""
    for name, choice in scene.choices.items():
        yield from ((("choices", name), words) for words in [choice.do, *choice.also])
    if scene.riddle:
        yield from ((("riddle", "answers"), words) for words in scene.riddle.answers)
        yield from ((("riddle", "wrong"), words) for words in scene.riddle.wrong)
    for words in scene.idea.choices if scene.idea else ():
        yield ("idea", "choices"), words


def parts(value: object, place: Key = ()) -> Iterator[tuple[Key, BaseModel]]:
    """Every table in a quest, with its place."""
    if isinstance(value, BaseModel):
        yield place, value
        for name in value.model_fields_set:
            yield from parts(getattr(value, name), (*place, name))
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from parts(inner, (*place, name))
    elif isinstance(value, list):
        for number, inner in enumerate(value, 1):
            yield from parts(inner, (*place, str(number)) if place == ("chapters",) else place)


def unknown(
    place: Key, names: Collection[str], known: Collection[str], what: str
) -> Iterator[Problem]:
    for name in names:
        if name not in known:
            yield Problem(place, f"there is no {what} {shown(name)}. {suggestion(name, known)}")


def _unknown_names(quest: Quest, game: JuniorRules) -> Iterator[Problem]:
    tables = sorted(parts(quest), key=lambda part: part[0])
    gained = {name for _, part in tables if isinstance(part, Outcome) for name in part.gain}
    gained |= {name for chapter in quest.chapters for name in [*chapter.shop, *chapter.assume]}
    ideas = set(quest.ideas)
    placeholders = {"": {*_PLACEHOLDERS, *ideas}, "who": gained | ideas}  # by their form
    conditions = gained | ideas | {*_BUILT_IN_CONDITIONS, *game.heroes}
    for place, part in tables:
        if isinstance(part, Conditional):
            for name in {*part.needs, *part.unless} - conditions:
                fix = suggestion(name, conditions, f'Add gain = "{name}" to an earlier scene.')
                yield Problem(place, f"nothing gains {name}. {fix}")
        if isinstance(part, Line):
            for wording in part.say:
                yield from in_text(place, wording, quest, placeholders)
        if isinstance(part, Outcome):
            yield from unknown(place, [branch.to for branch in part.next], quest.scenes, "scene")
            for text in (part.memory, part.hint if isinstance(part, SceneChoice) else None):
                yield from in_text(place, text or "", quest, placeholders)
            yield from _slips_in_outcome(place, part)
        if isinstance(part, Chapter):
            yield from unknown(place, [part.start], quest.scenes, "scene")
            yield from unknown(place, part.shop, quest.items, "item")
            yield from unknown(place, part.powers, game.heroes, "hero")
        if isinstance(part, Scene):
            yield from in_scene(place, part, game)
            yield from in_text(place, part.idea.ask if part.idea else "", quest, placeholders)


def _slips_in_outcome(place: Key, outcome: Outcome) -> Iterator[Problem]:
    if outcome.effect:
        yield Problem((*place, "effect"), "only a mission has a board. Take it out.")
    if outcome.next and outcome.next[-1].is_conditional:
        yield Problem(place, 'next has no way on otherwise. End it with { to = "SCENE" }.')


def _unknown_in_replies(quest: Quest) -> Iterator[Problem]:
    ideas = quest.ideas
    for place, part in parts(quest):
        if isinstance(part, Fact):
            yield from unknown(place, part.after, quest.scenes, "scene")
        elif isinstance(part, Term) and part.idea:
            yield from unknown(place, [part.idea], ideas, "idea")
        elif isinstance(part, Scene):
            yield from unknown(place, part.cast, quest.characters, "character")


def in_scene(place: Key, scene: Scene, game: JuniorRules) -> Iterator[Problem]:
    heroes = [choice.hero for choice in scene.choices.values() if choice.hero]
    yield from unknown(place, [*heroes, *scene.moments], [*game.heroes, "anyone"], "hero")
    if scene.fight:
        yield from unknown((*place, "fight"), scene.fight.monsters, game.monsters, "monster")
    yield from _mixed_kinds(place, scene)
    yield from _unclear_sentences(place, scene)


def in_text(place: Key, text: str, quest: Quest, known: dict[str, set[str]]) -> Iterator[Problem]:
    if (speaker := _SPEAKER.match(text)) and speaker[1] not in quest.characters:
        yield _no_such_character(place, speaker[1], quest)
    for name, form in PLACEHOLDER.findall(text):
        yield from unknown(place, [name], known.get(form, known[""]), "placeholder")
    if {"{", "}"} & set(PLACEHOLDER.sub("", text)):
        yield Problem(place, f'"{shown(text)}" has a stray brace. Write it like {{hero}}.')


def _unknown_speakers(quest: Quest) -> Iterator[Problem]:
    """Only a warning, since "Danger: keep out!" has the same shape as "Grandma: Find him!"."""
    for place, part in parts(quest):
        for wording in part.say if isinstance(part, Line) else ():
            if (speaker := _NAMED_SPEAKER.match(wording)) and not quest.spoken_by(wording)[0]:
                yield _no_such_character(place, speaker[1], quest)


def _no_such_character(place: Key, name: str, quest: Quest) -> Problem:
    key, words = quest_key(name), shown(name)
    add = f'Add [characters.{key}] with name = "{words}", or take out the colon.'
    fix = suggestion(key, quest.characters, add)
    return Problem(place, f"there is no character {words}. {fix}")


def _mixed_kinds(place: Key, scene: Scene) -> Iterator[Problem]:
    kinds = {
        "fight" if scene.fight else "choices": scene.fight or scene.choices,
        "riddle": scene.riddle,
        "idea": scene.idea,
        "end": scene.is_last,
    }
    if len(found := [kind for kind, given in kinds.items() if given]) > 1:
        yield Problem(
            place, f"it has both {found[0]} and {found[1]}. Give each a scene of its own."
        )


def _unclear_sentences(place: Key, scene: Scene) -> Iterator[Problem]:
    meanings: dict[str, Key] = {}
    for key, sentence in sentences_in(scene):
        where, words = (*place, *key), plain_words(sentence)
        if not words or "{" in sentence:
            yield Problem(where, f'"{shown(sentence)}" cannot be said. Use plain words.')
        elif meanings.setdefault(words, key) != key:
            yield Problem(where, f'"{shown(sentence)}" means two things here. Reword one.')


def _hidden_commands(quest: Quest, book: Phrasebook) -> Iterator[Problem]:
    """Only a warning, or a sentence that Raven learns later would break a family's quest."""
    for name, scene in quest.scenes.items():
        for key, sentence in sentences_in(scene):
            command = book.understand(sentence)
            if command and command.name in _NEEDED:
                message = f'"{shown(sentence)}" is a command of Raven\'s. Reword it.'
                yield Problem(("scenes", name, *key), message)
