"""What must hold of every game's grammars."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from assistant.errors import UserError
from assistant.game.dice import Dice
from assistant.game.moves import Command, Event
from assistant.language.grammar import Grammar
from assistant.language.narrator import PLACEHOLDER, Narrator
from assistant.language.phrasebook import Phrasebook
from assistant.progress.games import GAMES, built_in_game

ALWAYS = {
    "all": "six; i rolled six; i rolled a six; i got a six; roll for me; yes; no; undo; "
    "repeat that; help; status; whose turn is it; the wizard has four; pause; hey raven",
    "horrified": "fight; the wizard fights; attack; special; sneak attack; second wind; "
    "vicious mockery; magic missile; healing word",
    "junior": "fight; fight the wolf; shoot; explore; make it a wolf; search; heal; "
    "heal the wizard; level up; plus minus; plus plus; minus minus; plus blank; blank blank; "
    "keep it; flee",
    "cards": "at will; daily; common attack; boost; weaken; heal; end turn",
}
every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_the_promised_sentences_are_heard(game):
    promised = f"{ALWAYS['all']}; {ALWAYS[game]}".split("; ")
    assert set(promised) <= set(built_in_game(game).phrasebook().audible)


@every_game
def test_each_event_has_four_wordings(game):
    lines = built_in_game(game).script.lines
    few = [event for event, wordings in lines.items() if len(set(wordings)) < 4]
    rare = (
        "remembered",  # only printed
        "player_as",  # a phrase inside another line
        "no_service",
        "screen_turned",
        "sound_",
        "stick_",
        "ask_sound",
        "ask_stick",
        "ask_restore",
    )
    assert [e for e in few if not e.startswith(("setting_explained.", "answer.", *rare))] == []


@every_game
def test_every_setting_is_explained(game):
    content = built_in_game(game)
    for setting, values in content.game.rules.settings.items():
        assert {f"setting_explained.{setting}_{v}" for v in values} <= set(content.script.lines)


@pytest.mark.parametrize(
    ("wording", "sentences"),
    [
        ("The gate opens", ["The gate opens."]),
        ("Hello, {hero}", ["Hello, wizard."]),
        ('It says "boo!"', ['It says "boo!"']),
        ("It has {hp} health", []),
    ],
)
def test_a_wording_ends_in_a_pause_and_needs_its_facts(wording, sentences):
    narrator = Narrator(built_in_game("junior").script, {}, {})
    assert narrator.fill(wording, Event.of("begins", hero="wizard")) == sentences


@every_game
def test_nothing_is_written_that_a_voice_would_stumble_on(game):
    script = built_in_game(game).script
    pools = [*script.lines.values(), *script.colour.values(), *script.questions.values()]
    for wording in [w for pool in pools for w in pool] + list(script.lessons.values()):
        assert re.fullmatch(r"[A-Za-z ,.!?:;'-]+", PLACEHOLDER.sub("x", wording)), wording


@pytest.mark.parametrize("brief", [False, True])
def test_no_wording_comes_twice_running(brief):
    narrator = Narrator(built_in_game("horrified").script, {}, {}, brief)
    said = [narrator.line(Event.of("hero_hits", roll=14)) for _ in range(9)]
    assert all(one != other for one, other in pairwise(said))


def test_junior_has_its_whole_storybook():
    content = built_in_game("junior")
    script, beats = content.script, {"begins", "gate_opens.big", "gate_opens.boss", "boss_appears"}
    assert len(script.adventures) >= 4
    assert all(beats | {"boss_beaten", "fled"} <= set(a) for a in script.adventures.values())
    assert len(set(script.scenes["explored"])) >= 40
    questions = [question for pool in script.questions.values() for question in pool]
    assert len(set(questions)) == len(questions) >= 80
    for kind, figure in content.game.rules.monsters.items():
        who = "boss" if figure.size == "boss" else "monster"
        assert {f"{who}_appears.{kind}", f"hero_hurt.{kind}", f"{who}_beaten.{kind}"} <= set(
            script.colour
        )


@pytest.mark.parametrize(
    ("fact", "form", "words"),
    [
        (Dice(2, 8), "", "two eight-sided dice"),
        (Dice.of_fate(1), "", "Fate die"),
        (1, "hit/hits", "one hit"),
        (0, "hit/hits", "no hits"),
        ("ogre", "a", "an ogre"),
        ("unicorn", "a", "a unicorn"),
        ("undead_hen", "a", "an undead hen"),
        ("hourglass", "a", "an hourglass"),
        ("honey_bear", "a", "a honey bear"),
        ("second dracolich", "the", "the second bone dragon"),
        ("count_strahd", "the", "Count Strahd"),
        (("wolf", "rat_swarm", "wizard"), "or the", "the wolf, the rat swarm or Pip"),
        ("wizard", "said", "wizard"),
    ],
)
def test_facts_are_spoken_as_words(fact, form, words):
    assert (
        Narrator(built_in_game("junior").script, {}, {"wizard": "Pip"}).words(fact, form) == words
    )


@pytest.mark.parametrize(
    "typed", ["14", "Fourteen!", "I got a 14.", "it\u2019s a fourteen", "Hey Raven, 14 please"]
)
def test_digits_capitals_and_punctuation_are_fine(typed):
    assert built_in_game("horrified").phrasebook().understand(typed) == Command.of(
        "roll", number=14
    )


@pytest.mark.parametrize("typed", ["fourteen bananas", "i like to fight", "-3", "", "9" * 400])
def test_only_a_whole_sentence_counts(typed):
    assert built_in_game("horrified").phrasebook().understand(typed) is None


def test_one_sentence_cannot_mean_two_things():
    grammar = Grammar(format=1, commands={"fight": ["go [on]"], "flee": ["go"]})
    with pytest.raises(UserError, match='"go" would mean two things'):
        Phrasebook(grammar, {})


@every_game
def test_released_sentences_keep_their_meaning(game):
    content = built_in_game(game)
    book = Phrasebook(content.grammar, content.slots(["red", "blue"], naming=True))
    lines = Path(__file__).with_name("released_sentences.tsv").read_text().splitlines()
    released = [line.split("\t")[1:] for line in lines if line.startswith(game)]
    assert released
    assert [s for name, s in released if getattr(book.understand(s), "name", None) != name] == []
