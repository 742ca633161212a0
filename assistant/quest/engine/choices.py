"""What a scene asks: a choice, a riddle, or a child's own idea."""

import re
from difflib import get_close_matches
from functools import partial

from assistant.english import ARTICLES, capitalised, indefinite_article, without_article
from assistant.game.moves import Command, Refused
from assistant.language.typed import LONGEST_IDEA, plain_words
from assistant.quest.engine import passages, scenes
from assistant.quest.engine.state import QuestPlay, is_true, scene_of
from assistant.quest.engine.styles import style
from assistant.quest.schema import ActionOutcome, Idea, Riddle, SceneChoice

_CLOSE_ENOUGH = 0.8  # how alike a guess and an answer must be spelled
_FILLERS = frozenset({*ARTICLES, "of", "is", "it", "its"})


def open_choices(play: QuestPlay) -> dict[str, SceneChoice]:
    """The first few that are not yet taken and whose conditions hold."""
    state, numbers = play.state, play.rules.quest
    available = [
        (name, choice)
        for name, choice in scene_of(play).choices.items()
        if f"{state.scene}.{name}" not in state.chosen
        and choice.holds(partial(is_true, play))
        and (choice.hero is None or is_true(play, choice.hero))
    ]
    has_attacks = state.battle and style(play).has_dice
    return dict(available[: numbers.choices_in_a_fight if has_attacks else numbers.choices_offered])


def has_choices(play: QuestPlay) -> bool:
    return not scene_of(play).fight and bool(open_choices(play))


def has_none(play: QuestPlay) -> bool:
    """The last choice can close when its hero leaves the table."""
    return not open_choices(play)


def ask(play: QuestPlay) -> None:
    scene = scene_of(play)
    if scenes.is_new(play):
        passages.tell(play, scene.ask)
    if scene.idea:
        play.events.append(passages.event_for(play, scene.idea.ask))
    scenes.mark_visited(play)


def offered(play: QuestPlay) -> list[Command]:
    return [Command.of("choose", option=name) for name in open_choices(play)]


def check_choice(play: QuestPlay) -> Command:
    if play.command.word("option") not in open_choices(play):
        raise Refused("choice_closed")
    return play.command


def choose(play: QuestPlay) -> None:
    state = play.state
    state.choice = play.command.word("option")
    state.chosen.append(f"{state.scene}.{state.choice}")
    kind = _chosen(play).hero
    if kind and state.hero.kind != kind:
        state.turn = next(s for s in state.seats_after(state.turn) if state.heroes[s].kind == kind)


def _chosen(play: QuestPlay) -> SceneChoice:
    return scene_of(play).choices[str(play.state.choice)]


def needs_roll(play: QuestPlay) -> bool:
    return _chosen(play).fail is not None


def read_roll(play: QuestPlay) -> None:
    style(play).read_roll()


def result(play: QuestPlay) -> tuple[ActionOutcome, str]:
    """What comes of the choice, and its key. Any plus is a success."""
    choice, key = _chosen(play), f"choices.{play.state.choice}"
    if choice.fail and "plus" not in play.state.faces:
        return choice.fail, f"{key}.fail"
    return choice, key


def resolve(play: QuestPlay) -> None:
    outcome, key = result(play)
    scenes.apply(play, outcome, key)
    scenes.head_for(play, outcome.next or _chosen(play).next)


def has_riddle(play: QuestPlay) -> bool:
    return scene_of(play).riddle is not None and scenes.is_new(play)


def riddle_of(play: QuestPlay) -> Riddle:
    riddle = scene_of(play).riddle
    assert riddle
    return riddle


def guesses(play: QuestPlay) -> list[Command]:
    """In order of spelling, so that the place of the answer gives nothing away."""
    riddle = riddle_of(play)
    labels = sorted([riddle.answers[0], *riddle.wrong], key=without_article)
    return [Command.of("guess", name=label) for label in labels]


def check_words(play: QuestPlay) -> Command:
    words = play.command.word("name") or ""
    if not plain_words(words):
        raise Refused("not_understood")
    if play.command.name == "idea" and len(words) > LONGEST_IDEA:
        raise Refused("idea_too_long")
    return play.command


def _key_words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in plain_words(text).split() if word not in _FILLERS]


def is_right(play: QuestPlay) -> bool:
    """A guess is right if it holds all the key words of an answer, give or take their spelling."""
    guess, riddle = str(play.command.word("name")), riddle_of(play)
    said = _key_words(guess)
    if any(said == _key_words(wrong) for wrong in riddle.wrong):
        return False
    return any(
        all(get_close_matches(word, said, cutoff=_CLOSE_ENOUGH) for word in _key_words(answer))
        for answer in riddle.answers
    )


def solve(play: QuestPlay) -> None:
    play.tell("riddle_solved")
    scenes.conclude(play, riddle_of(play).right, "riddle.right")


def has_hints(play: QuestPlay) -> bool:
    return play.state.hints < len(riddle_of(play).hints)


def check_hint(play: QuestPlay) -> Command:
    if not has_hints(play):
        raise Refused("no_more_hints")
    return play.command


def give_hint(play: QuestPlay) -> None:
    if play.command.name == "guess":
        play.tell("wrong_guess")
    passages.tell(play, riddle_of(play).hints[play.state.hints])
    play.state.hints += 1


def give_answer(play: QuestPlay) -> None:
    riddle = riddle_of(play)
    if not riddle.fail.say:
        play.tell("riddle_told", answer=riddle.answers[0])
    scenes.conclude(play, riddle.fail, "riddle.fail")


def has_idea(play: QuestPlay) -> bool:
    return scene_of(play).idea is not None and scenes.is_new(play)


def _idea(play: QuestPlay) -> Idea:
    idea = scene_of(play).idea
    assert idea
    return idea


def suggestions(play: QuestPlay) -> list[Command]:
    return [Command.of("suggestion", option=words) for words in _idea(play).choices]


def check_suggestion(play: QuestPlay) -> Command:
    if play.command not in suggestions(play):
        raise Refused("choice_closed")
    return play.command


def keep_idea(play: QuestPlay) -> None:
    idea, state = _idea(play), play.state
    words = play.command.word("option")
    if words is None:
        own = str(play.command.word("name")).rstrip("?")
        words = capitalised(own) if idea.name else _as_a_thing(own, idea)
    state.ideas[idea.id], state.has[idea.id] = words, state.turn
    scenes.conclude(play, scene_of(play).then, "then")


def _as_a_thing(words: str, idea: Idea) -> str:
    """Gives "Toy dinosaur" an article, if the quest's own suggestions have one."""
    words, example = words[:1].lower() + words[1:], idea.choices[0]
    is_bare = without_article(words) == words and not re.search(r"[^s]s\b", words)
    needs_one = is_bare and without_article(example) != example
    return f"{indefinite_article(words)} {words}" if needs_one else words
