"""Sentences with any name, age or time in them, and the talk that looks like them."""

import pytest

from assistant.language.phrasebook import describe
from assistant.messages import Transcript
from tests.docs.pages import SHEETS
from tests.support.play import say

BOTH = "players how=all player=Mia+Leo"


def meaning(conversation, line):
    reading = conversation.decide((Transcript(line, 1.0),)).reading
    return ", ".join(map(describe, reading.commands))


MEANT = {
    BOTH: [
        "Mia and Leo are playing",
        "mia & leo are playing today",
        "OK Raven, it's Mia and Leo tonight.",
        "Mia and Leo want to play",
        "we've got Mia and Leo",
        "The players are Mia and Leo",
        "today Mya and Leo are going to play",
        "it's just Mia and Leo playing",
    ],
    "players how=all player=Mia+Leo+Zoë": [
        "Mia, Leo and Zoe are playing",
        "mia leo and zoe are here",
    ],
    "players how=all player=Sam+Mia+Aunty Jo": ["Sam, Mia and Aunty Jo are playing"],
    "players how=all player=me+Leo": ["me and Leo are playing"],
    "players age=10+0 how=all player=Mia+Leo": [
        "Mia, who is ten, and Leo are playing",
        "Mia and Leo are playing, and Mia is 10",
    ],
    "players hero=rogue+ how=all player=Mia+Leo": ["Mia the rogue and Leo are playing"],
    "players how=too player=Sam": ["Sam is playing too", "can Sam play?", "Sam wants to join in"],
    "age age=9 player=Mia": [
        "Mia is nine",
        "Mia's 9",
        "Mia is nine and a half",
        "mia just turned 9",
    ],
    "age age=9": ["I'm nine", "I am 9 years old"],
    "age age=9+6 player=Mia+Leo": ["Mia is nine and Leo is six", "Mia's nine, Leo's six"],
    "age age=7 player=wizard": ["the wizard is seven years old"],
    "forget player=Mia": ["forget Mia", "please forget about Mia", "take Mia off your list"],
    "portrait picture=wraith player=Mia": ["Mia's picture is the ghost"],
    "timer minutes=30": ["we have half an hour", "we've only got 30 mins", "half an hour"],
    "timer minutes=20": [
        "twenty minutes",
        "set a timer for 20 minutes",
        "bedtime is in twenty minutes",
    ],
    "timer minutes=75": ["we have one hour and fifteen minutes"],
    "timer minutes=15": ["we have about a quarter of an hour until dinner"],
    "timer minutes=10 more=1": ["ten more minutes", "give us another ten minutes"],
    "timer minutes=0": ["no time limit", "cancel the timer", "we've got all day"],
    f"timer minutes=30, {BOTH}": ["Mia and Leo are playing and we have half an hour"],
    "time_left": ["how long have we got?", "how many minutes are left"],
    "cap_volume to=here": [
        "never louder than this",
        "don't go any louder than that",
        "lock the volume",
    ],
    "cap_volume to=none": ["no volume limit", "take the volume cap off"],
    "whether, age age=9 player=Mia": ["Mia is nine?"],
    "correct hero=wizard hp=4": ["the wizard has four"],
    "": [
        "who is playing",
        "the kids are playing",
        "cats and dogs are playing",
        "Mia and Leo are playing outside",
        "Mia and Leo aren't playing",
        "I don't think Mia and Leo are playing",
        "wizard and rogue are playing",
        "nobody is playing",
        "the total is nine",
        "damage is six",
        "it is nine",
        "the wolf is two",
        "Mia is on four",
        "forget it",
        "forget the wolf",
        "don't forget Mia",
        "dinner is in twenty minutes",
        "that took twenty minutes",
        "zero minutes",
    ],
}


def test_what_each_line_means(play):
    conversation, _ = play("junior", "wizard")
    wanted = {line: meant for meant, lines in MEANT.items() for line in lines}
    assert {line: meaning(conversation, line) for line in wanted} == wanted


def test_the_sheets_sentences_are_understood(play):
    conversation, _ = play("junior", "wizard")
    assert all(meaning(conversation, line) for row in SHEETS["open"].values() for line in row)


def test_a_bare_name_counts_only_in_set_up(play):
    assert meaning(play("junior")[0], "Mia and Leo") == BOTH
    assert meaning(play("junior", "wizard")[0], "Mia and Leo") == ""


def test_a_new_name_with_a_number_is_no_age_while_dice_are_awaited(play):
    conversation, _ = play("junior", "wizard")
    assert meaning(conversation, "Sam is nine") == "age age=9 player=Sam"
    say(conversation, "search")
    assert meaning(conversation, "Sam is nine") == ""


@pytest.mark.parametrize("line", ["twenty minutes", "Mia"])
def test_a_riddle_takes_such_words_as_a_guess(play, line):
    conversation, _ = play("junior", "wizard", settings=["quest=picnic"])
    say(conversation, "open the door", "a button")
    assert meaning(conversation, line).startswith("guess")
