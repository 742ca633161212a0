"""Which faces a call of dice names. No model is needed."""

from dataclasses import replace

import pytest

from assistant.game.dice import Dice
from assistant.language.matcher.intents import read_roll
from assistant.language.phrasebook import describe
from assistant.language.typed import plain_words
from training.matcher.examples import tagged
from training.matcher.situations import situation


def read(text, moment, dice):
    """The roll, with a question mark if Raven should ask first."""
    context = replace(situation(moment), roll=dice)
    call = read_roll(tagged(text, context), dice, context)
    return call and describe(call.command).partition("=")[2] + ("" if call.sure else "?")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("+ \u2013", "plus minus"),
        ("2-", "two minus"),
        ("-1", "minus one"),
        ("+-", "plus minus"),
        ("\u2014", "minus minus"),
        ("3-4", "three four"),
        ("at-will", "at will"),
    ],
)
def test_a_dash_is_a_minus_unless_it_joins_two_things(text, words):
    assert plain_words(text) == words


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("a cross and a line", "plus+minus"),
        ("+1", "plus+blank"),
        ("-1", "minus+blank"),
        ("+2", "plus+plus"),
        ("+ 0", "plus+blank"),
        ("0", "blank+blank"),
        ("2 plusses", "plus+plus"),
        ("to minuses", "minus+minus"),
        ("one plus one minus", "plus+minus"),
        ("plus one minus one", "plus+minus"),
        ("oh no two minuses", "minus+minus"),
        ("they're both empty", "blank+blank"),
        ("a minus on both", "minus+minus"),
        ("this one's a plus and that one's a dash", "plus+minus"),
        ("one of each", "plus+minus"),
        ("no pluses just a minus", "minus+blank"),
        ("a plus no wait two pluses", "plus+plus"),
        ("not two minuses one minus", "minus+blank"),
        ("plus plus two pluses", "plus+plus"),
        ("a plus and a minus no wait a blank", "plus+blank"),
        ("three pluses", "plus+plus+plus"),
        ("no pluses", "blank+blank?"),
        ("a five and a two", "5+2"),
        ("double six", "6+6"),
        ("i like turtles", None),
    ],
)
def test_two_fate_dice(text, faces):
    assert read(text, "fate roll", Dice.of_fate(2)) == faces


@pytest.mark.parametrize(
    ("text", "faces"),
    [("all pluses", "plus+plus+plus"), ("two crosses and a line", "plus+plus+minus")],
)
def test_three_fate_dice(text, faces):
    assert read(text, "fate roll", Dice.of_fate(3)) == faces


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Um, that's a 15.", "15"),
        ("fifteen fifteen", "15"),
        ("twelve plus five is seventeen", "12"),
        ("nineteen total, natural fourteen", "14"),
        ("eleven on the die so sixteen", "11"),
        ("i needed twelve and got nine", "9"),
        ("six no sorry nine", "9"),
        ("thirteen not thirty", "13"),
        ("this one's a four", "4"),
        ("it landed on one", "1"),
        ("i got a for", "4"),
        ("seven on the d20", "7"),
        ("twenty-three", "23"),
        ("dirty twenty", "20?"),
        ("twenty, not natural", "20?"),
        ("eighteen with my bonus", "18?"),
        ("six or nine", "6?"),
        ("plus five", None),
        ("ten minutes", None),
    ],
)
def test_one_die(text, number):
    assert read(text, "attack roll", Dice(1, 20)) == number


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("a three and a one", "3+1"),
        ("three and four that's seven", "3+4"),
        ("two fours", "4+4"),
        ("snake eyes", "1+1"),
        ("one is a two and the other one is a three", "2+3"),
        ("six altogether", "6"),
    ],
)
def test_several_dice(text, numbers):
    assert read(text, "attack roll", Dice(2, 4)) == numbers
