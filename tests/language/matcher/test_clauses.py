"""From labelled clauses to commands: slots, corrections and order. No model is needed."""

import pytest

from assistant.language.matcher.entities import tag
from assistant.language.matcher.free_text import read_age, read_idea, read_name
from assistant.language.matcher.tokens import tokenize
from assistant.language.phrasebook import describe
from training.matcher.examples import Example, Part, tagged
from training.matcher.situations import situation


def commands(moment, line):
    """`line` is "label: words | label: words", with a child's own words in capitals."""
    parts = tuple(Part(*reversed(part.split(": "))) for part in line.split(" | "))
    return "; ".join(map(describe, Example(parts, situation(moment)).meaning[1]))


@pytest.mark.parametrize(
    ("moment", "line", "expected"),
    [
        ("turn with monsters", "fight: theo fights the wolf", "fight monster=wolf"),
        ("turn with monsters", "fight: nora fights", "fight hero=wizard"),
        ("turn with monsters", "fight: look nora i fight the ghoul", "fight monster=ghoul"),
        ("turn with monsters", "shoot: shoot the ghoul not the wolf", "shoot monster=ghoul"),
        ("turn", "heal: theo heals nora", "heal hero=wizard"),
        ("turn", "correct: i only have three hearts", "correct hero=fighter hp=3"),
        ("turn", "correct: nora has no treasure", "correct hero=wizard treasure=0"),
        ("turn", "name: call the wizard ZOË please", "name hero=wizard name=ZOË"),
        ("turn", "name: i'm starving", ""),
        ("turn", "yes: yeah", ""),
        ("turn with monsters", "swap: a spider instead of the ghoul", "swap monster=spider"),
        ("card", "swap: swap the wolf for a zombie", "swap figure=zombie monster=wolf"),
        ("card", "fight: i hit the spider", "common_attack monster=spider"),
        ("attack or special", "fight: i hit it", "attack"),
        ("attack roll", "roll_damage: six damage", ""),
        ("reroll", "no: nah", "keep"),
        ("which rules", "by_place: the second one", "preset preset=classic"),
        ("a choice", "by_place: the last one", "choose option=help"),
        ("a choice", "by_place: not the second one the first", "choose option=throw"),
        ("a choice", "by_place: not the last one the other one", "choose option=throw"),
        ("a choice", "by_place: don't carry it do the other thing", "choose option=throw"),
        ("a choice", "by_place: the third one", ""),
        ("which name", "dictation: i'm IDA and i'm six", "pick age=6 name=IDA"),
        ("an idea", "dictation: maybe THE SPOON", "suggestion option=a wooden spoon"),
        ("an idea", "dictation: A SHINY STONE", "idea name=A SHINY STONE"),
        ("card", "story_question: who built the castle", "ask topic=unknown"),
        ("turn", "you_choose: you pick", ""),
    ],
)
def test_slots_come_from_the_words(moment, line, expected):
    assert commands(moment, line) == expected


@pytest.mark.parametrize(
    ("moment", "line", "expected"),
    [
        ("turn", "search: i search | explore: no wait explore", "explore"),
        ("turn", "talk_refusal: i don't wanna heal | search: i wanna search", "search"),
        ("turn", "search: search | talk_retraction: oh never mind", ""),
        ("turn", "search: search | talk_retraction: no wait | explore: explore", "explore"),
        ("are you sure", "talk_refusal: let's not run away", "no"),
        ("did it reach you", "yes: yes | talk_retraction: oh hang on", ""),
        ("turn", "search: search | roll: and two pluses", "search; roll fate=plus+plus"),
        (
            "turn with monsters",
            "fight: fight the wolf | pick_monster: no the ghoul",
            "fight monster=ghoul",
        ),
        ("card", "daily: daily on the wolf twelve", "daily monster=wolf; roll number=12"),
        (
            "fate roll",
            "roll: a plus | talk_exclamation: ooh | roll: a minus",
            "roll fate=plus+minus",
        ),
        ("fate roll", "fight: i fight | roll: two pluses", "roll fate=plus+plus"),
        ("fate roll", "talk_refusal: i don't want to fight", "undo"),
        ("reroll", "yes: yes | reroll: roll the blank again", "reroll die=blank"),
        ("are you sure", "no: no | carry_on: keep playing", "no"),
        ("are you sure", "yes: okay | help: what do i do", "help"),
        ("are you sure", "yes: yes | no: i mean no", "no"),
        ("turn with monsters", "fight: fight the wolf | shoot: no shoot", "shoot monster=wolf"),
        ("was that", "no: no | roll: it was nine", "roll number=9"),
        (
            "which hero",
            "pick_hero: i'm the rogue | pick_hero: and a cleric",
            "party hero=rogue+cleric",
        ),
        (
            "which hero",
            "name: i'm IDA | pick_hero: and i want the rogue",
            "pick hero=rogue; name name=IDA",
        ),
    ],
)
def test_clauses_combine(moment, line, expected):
    assert commands(moment, line) == expected


@pytest.mark.parametrize(
    ("moment", "line", "expected"),
    [
        ("after a fate roll", "roll: no it was two pluses", "amend; roll fate=plus+plus"),
        ("fate roll", "pick_monster: sorry he meant the ghoul", "amend; pick monster=ghoul"),
        ("fate roll", "search: no wait search", "amend; search"),
        ("damage roll", "roll: no it was a six", "amend; roll number=6"),
        ("damage roll", "roll: sorry nineteen", "amend; roll number=19"),
        ("damage roll", "roll: oh no a one", "roll number=1"),
        ("damage roll", "roll: six i mean five", "roll number=5"),
        ("turn", "explore: actually i explore", "explore"),
    ],
)
def test_a_correction_after_the_result_amends_it(moment, line, expected):
    assert commands(moment, line) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [("norah", "wizard"), ("Theo's", "fighter"), ("teo", "fighter"), ("gargoil", "gargoyle")],
)
def test_a_misspelt_name_is_still_found(text, value):
    [token] = tag(tokenize(text), situation("turn"), common=(), english=())
    assert token.value == value


def test_a_common_word_is_never_taken_for_a_name():
    [token] = tag(tokenize("the"), situation("turn"), common={"the"}, english=())
    assert token.kind == "word"


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (read_name, "Um, my name is MARY JANE, please.", "MARY JANE"),
        (read_name, "i want to be called O'BRIEN", "O'BRIEN"),
        (read_name, "BO no wait call me WILL", "WILL"),
        (read_name, "IDA IDA", "IDA"),
        (read_name, "my name is", None),
        (read_idea, "maybe it's A SPARKLY STONE!", "A SPARKLY STONE"),
        (read_age, "SEVEN OF NINE and i'm 8", 8),
    ],
)
def test_free_text_loses_the_words_around_it(read, text, expected):
    assert read(tagged(text, situation("which name"))) == expected
