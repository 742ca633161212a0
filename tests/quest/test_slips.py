"""The mistakes that a parent makes in a first quest, and what `raven check` says of them."""

import random
import re

import pytest

from assistant.content.overrides.problems import STAND_IN
from assistant.progress.house_check import HouseCheck
from tests.support import quests
from tests.support.homes import write
from tests.support.play import ROOT

CAT = """title = "Grandma's Lost Cat"
[[chapters]]
title = "The Garden"
goal = "find the cat"
start = "garden"
[scenes.garden]
say = "The cat has gone."
next = "tree_house"
[scenes.garden.choices.look]
do = "look in the shed"
say = "You find a key."
gain = "key"
[scenes.tree_house]
say = "What has keys but no locks?"
riddle = { answers = "a piano" }
next = "gate"
[scenes.gate]
say = "The gate is locked."
next = [{ if = "key", to = "home" }, { to = "garden" }]
[scenes.home]
say = "There she is!"
end = true
"""


def edited(*changes):
    text = CAT
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def report(home, text, name="quests/cat.toml"):
    write(home, name, text)
    return HouseCheck(home).reports(None)[name]


def problems(home, *changes):
    return list(map(str, report(home, edited(*changes)).problems))


def test_a_loop_whose_way_out_cannot_be_missed_is_fine(tmp_path):
    assert problems(tmp_path) == []


@pytest.mark.parametrize(
    "change",
    [
        ('gain = "key"', 'gain = "key"\nfail = "It is too dark."'),
        ('say = "The gate is locked."', 'say = "You drop the key."\nlose = "key"'),
        (
            'gain = "key"',
            'gain = "key"\nunless = "nap"\n[scenes.garden.choices.nap]\ndo = "nap"\ngain = "nap"',
        ),
    ],
)
def test_a_loop_whose_way_out_can_be_missed_is_named(tmp_path, change):
    [problem] = problems(tmp_path, change)
    assert problem.startswith("scenes.gate: players can miss the way out")


def test_a_speaker_who_is_no_character_is_named_and_the_advice_works(tmp_path):
    line = ('"The cat has gone."', '"Grandma Jo: Find him, {hero}!"')
    [problem] = problems(tmp_path, line)
    assert 'no character Grandma Jo. Add [characters.grandma_jo] with name = "Grandma' in problem
    added = ("[scenes.home]", '[characters.grandma_jo]\nname = "Grandma Jo"\n[scenes.home]')
    assert problems(tmp_path, line, added) == []
    quest = quests.load("cat", tmp_path).game.rules.text
    assert quest.spoken_by("Grandma Jo: Find him!") == ("grandma_jo", "Find him!")
    assert quest.spoken_by("{grandma_jo:who} waves.") == (None, "{grandma_jo:who} waves.")


def test_ids_and_keys_ignore_capitals_and_spaces(tmp_path):
    changes = [('"tree_house"', '"Tree House"'), ("scenes.gate", "Scenes.Gate"), ("say", "Say")]
    assert problems(tmp_path, *changes) == []


SLIPS = {
    ('goal = "find the cat"\n', ""): "chapters.1.goal: this is missing. Add it.",
    ('gain = "key"', 'gains = "key"'): "gains: there is no such key here. Did you mean gain?",
    ('do = "look', 'sound = "door"\ndo = "look'): "Move it up, to just under [scenes.garden].",
    ("end = true", "end = True"): "cannot read `end = True`",
    ('has gone."', 'has gone."\nsay = "Oh no!"'): 'in one list: say = ["first", "second"]',
    ('{ answers = "a piano" }', '"a piano"'): 'write riddle = { answers = ["a piano"] }',
    ('"There she is!"', '"Well done, {heros}!"'): "no placeholder heros. Did you mean heroes?",
    ("[scenes.tree_house]", "[scenes.tree house]"): "Write [scenes.tree_house].",
    ('"The gate is locked."', "The gate is locked."): "cannot read `say = The gate is locked.`",
    ('to = "home"', 'to = "hoem"'): "there is no scene hoem. Did you mean home?",
}


@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_is_named_once(tmp_path, slip):
    [problem] = problems(tmp_path, slip)
    assert SLIPS[slip] in problem


def test_every_slip_is_named_in_one_run(tmp_path):
    found = problems(tmp_path, *SLIPS)
    assert [sum(advice in each for each in found) for advice in SLIPS.values()] == [1] * len(found)


@pytest.mark.parametrize("name", ["cat.txt", "cat.toml.rtf", "cat.docx", "cat/two.txt"])
def test_a_quest_that_is_not_plain_toml_is_named_with_the_cure(tmp_path, name):
    [problem] = report(tmp_path, CAT, f"quests/{name}").problems
    assert "Save it as plain text, with a name that ends in .toml" in problem.message


def test_no_edit_brings_a_crash_or_our_own_wording(tmp_path):
    rng = random.Random(0)
    values = ["1", "true", '""', "[]", "[[1]]", "{}", "[{ say = 1 }]", "[", '"Ł"', "1979-05-27"]
    for _ in range(60):
        lines = CAT.splitlines()
        for number in rng.sample(range(len(lines)), 3):
            other_value = f"{lines[number].partition('=')[0]} = {rng.choice(values)}"
            lines[number] = rng.choice(["", rng.choice(lines), other_value])
        found = " ".join(map(str, report(tmp_path, "\n".join(lines)).problems))
        assert STAND_IN not in found
        assert "Input should" not in found


def test_the_riddle_in_the_manual_can_be_copied(tmp_path):
    manual = (ROOT / "docs/families/writing-a-quest.md").read_text("utf-8")
    [riddle] = re.findall(r"```toml\n(\[scenes.gate].*?)```", manual, re.DOTALL)
    assert (
        problems(tmp_path, (CAT[CAT.index("[scenes.gate]") : CAT.index("[scenes.home]")], riddle))
        == []
    )


def test_litter_is_ignored(tmp_path):
    for name in ("~$cat.toml", "Thumbs.db", "._cat.toml", "cat.toml~", "old.off/cat.toml"):
        write(tmp_path, f"quests/{name}", b"\x06Word\0\0")
    write(tmp_path, "quests/cat.toml", CAT)
    assert list(HouseCheck(tmp_path).reports(None)) == ["quests/cat.toml"]


def test_a_later_file_adds_to_the_tables_of_an_earlier_one(tmp_path):
    write(tmp_path, "quests/cat/1.toml", edited(('gain = "key"', 'gain = "key"\nalso = "shed"')))
    more = '[scenes.garden.choices]\nshout.do = "shout"\nlook.also = ["search"]'
    write(tmp_path, "quests/cat/1-more.toml", more)
    choices = quests.load("cat", tmp_path).game.rules.text.scenes["garden"].choices
    assert (list(choices), choices["look"].also) == (["look", "shout"], ["shed", "search"])


def test_too_many_scenes_is_said_plainly(tmp_path):
    spare = "".join(f"[scenes.s{number}]\nend = true\n" for number in range(997))
    found = report(tmp_path, CAT + spare).problems
    assert list(map(str, found)) == ["scenes: there can be 1,000 at most. Take some out."]
