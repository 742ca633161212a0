"""A parent's own rooms and villains."""

import pytest

from assistant.progress.backup import Backup
from assistant.progress.house_check import HouseCheck
from tests.support.homes import resume, table_of, write
from tests.support.missions import play_to_the_end, play_until
from tests.support.play import ROOT, raven, say, start_game

ATTIC = """
    [rooms.attic]
    name = "the attic"
    say = "It is full of Grandad's hats, and {villain} has tried on every one."
    rule = "Lucky"
    choices.hat = { do = "wear a hat", say = "It suits you, {hero}.", treasure = 1 }
    choices.box = { do = "open the box", say = "A moth!", fail = "It won't open." }
"""
DAD = """
    [villains.dad]
    name = "the Tickle Monster"
    habit = "bump"
    intro = ["Somebody is wiggling his fingers.", "villain: Here I come!"]
"""


def start(home):
    return start_game(home, "junior", "fighter,wizard", settings=["preset=mission"])


def in_the_attic(conversation, reply):
    return play_until(conversation, reply, lambda reply, _: "wear a hat" in reply.offers)


def test_a_room_and_a_villain_of_a_few_lines_are_in_the_next_mission(tmp_path):
    write(tmp_path, "missions/ours.toml", ATTIC + DAD)
    conversation, reply = start(tmp_path)
    assert "the Tickle Monster" in say(conversation, reply.offers[0]).offers
    reply = say(conversation, "the tickle monster")
    assert '"Here I come!"' in reply.as_json()["say"]
    reply = in_the_attic(conversation, reply)
    assert "the Tickle Monster has tried on every one" in reply.as_json()["say"]
    assert play_to_the_end(conversation, reply).outcome == "won"
    assert "missions/ours.toml" in Backup.of(tmp_path).files


@pytest.mark.parametrize("table", ["pals", "villains", "places"])
def test_a_name_is_enough(tmp_path, table):
    write(tmp_path, "missions/ours.toml", f'[{table}.ours]\nname = "the big tent"')
    conversation, reply = start(tmp_path)
    reply = play_until(conversation, reply, lambda reply, _: "the big tent" in reply.offers)
    assert play_to_the_end(conversation, say(conversation, "the big tent")).outcome == "won"


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ("[rooms.", "[room.", "Did you mean rooms?"),
        ('name = "the attic"', "", "rooms.attic.name: this is missing. Add it."),
        ('"Lucky"', '"luky"', "rooms.attic.rule: luky is not allowed: choose 'lucky'"),
        ("{villain}", "{vilain}", "Did you mean villain?"),
        ("{villain}", "{rival}", "there is no placeholder rival."),
        ('rule = "Lucky"', 'places = "moonbase"', "Did you mean moon_base?"),
        ('rule = "Lucky"', 'next = "cellar"', "only a quest can have this. Take it out."),
        ('"open the box"', '"wear a hat"', "means two things here. Reword one."),
        ('habit = "bump"', 'helpers = "wolfs"', "Did you mean wolf?"),
        ("villain: Here", "dad: Here", "there is no character dad."),
        ("his fingers", "in {place}", "there is no placeholder place."),
    ],
)
def test_a_fault_is_named_with_its_fix(tmp_path, right, wrong, advice):
    write(tmp_path, "missions/ours.toml", (ATTIC + DAD).replace(right, wrong))
    report = HouseCheck(tmp_path).reports(None)["missions/ours.toml"]
    assert report.left_out
    assert any(advice in str(problem) for problem in report.problems), [*report.problems]


@pytest.mark.slow
def test_raven_check_says_what_a_file_adds(tmp_path):
    write(tmp_path, "missions/ours.toml", ATTIC + DAD)
    finished = raven(tmp_path, "check")
    assert finished.returncode == 0
    assert b"missions/ours.toml adds the villain dad, the room attic." in finished.stdout


def test_a_file_that_breaks_in_mid_mission_harms_no_save(tmp_path):
    write(tmp_path, "missions/ours.toml", ATTIC + DAD)
    conversation, reply = start(tmp_path)
    say(conversation, reply.offers[0])
    before = in_the_attic(conversation, say(conversation, "the tickle monster"))
    write(tmp_path, "missions/ours.toml", "[rooms.attic")
    conversation, broken = resume(tmp_path)
    assert "missions/ours.toml" in broken.as_json()["say"]
    assert "the attic" in [room.name for room in broken.view.rooms]
    write(tmp_path, "missions/ours.toml", ATTIC + DAD)
    assert table_of(resume(tmp_path)[1]) == table_of(before)
    (tmp_path / "missions/ours.toml").unlink()
    last = play_to_the_end(*resume(tmp_path))
    assert (last.outcome, last.view.quest["villain"]) == ("won", "the Tickle Monster")


def test_the_example_in_the_manual_has_no_fault(tmp_path):
    page = (ROOT / "docs/families/writing-missions.md").read_text()
    write(tmp_path, "missions/ours.toml", page.split("```toml")[1].split("```")[0])
    report = HouseCheck(tmp_path).reports(None)["missions/ours.toml"]
    assert (report.problems, len(report.additions)) == ({}, 2)


def test_files_past_the_limit_are_named_and_left_out(tmp_path):
    for number in range(51):
        write(tmp_path, f"missions/{number:02}.toml", "")
    reports = HouseCheck(tmp_path).reports(None)
    assert [name for name, report in reports.items() if report.left_out] == ["missions/50.toml"]


def test_a_familys_own_mission_and_rematch_keep_their_meanings(tmp_path):
    write(tmp_path, "rules/junior.toml", '[presets]\nmission = { gates = "long" }')
    write(tmp_path, "grammars/en/heard/junior.toml", '[commands]\nsearch = ["a tale", "rematch"]')
    conversation, reply = start(tmp_path)
    assert (reply.view.quest, conversation.state.content.left_out) == (None, ())
    assert conversation.state.active.state.settings["gates"] == "long"
    assert say(conversation, "a tale").roll == "2dF"
    reply = say(conversation, "a mission")
    assert play_to_the_end(conversation, reply).offers == ["another mission"]
