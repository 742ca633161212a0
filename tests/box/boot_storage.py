"""USB sticks and power cuts, in the middle of a game. The checks run in order."""

import json
import random
import subprocess

import pytest

from tests.box.images import Stick
from tests.box.roots import FAMILY
from tests.box.table import Table, game_in
from tests.support.live import RAVEN

HOUSE_RULE = b"[heroes]\r\nfighter = { hp = 30 }\r\n"
PHOTO = bytes(range(256)) * 100
JOURNAL = "saves/horrified.jsonl"


@pytest.fixture(scope="module")
def table(image, tmp_path_factory):
    """A booted box with a duel under way. It has no screen, which is slow to emulate."""
    with Table(image, tmp_path_factory.mktemp("table")) as table:
        table.power_on().greeting()
        table.say("seven", "slt-child")
        for sentence in ("play horrified", "fighter", "that's everyone", "fight"):
            table.send(sentence)
        yield table


@pytest.fixture
def stick(tmp_path):
    return Stick(tmp_path / "stick")


def with_stick(table, stick, sentence, ending, **how):
    """Plugs it in, answers Raven's questions, and returns the reply that has `ending`."""
    since = len(table.log)
    table.plug_in_stick(stick, **how)
    table.hear("found a USB stick", since)
    needs_repair = table.run("find /run/raven-sticks -maxdepth 1 -name '*.repair'").strip()
    table.say(sentence)
    if needs_repair and sentence == "save to the stick":
        table.hear("Shall I repair it", since)
        table.say("yes")
    reply = table.hear(ending, since)
    # It is unmounted in less time than the reply takes to say.
    table.run("while grep -q 'fat ' /proc/mounts; do sleep 1; done", seconds=5)
    table.unplug("stick")
    table.wait_for_log("Stopped raven-stick", since)
    return reply


def test_a_full_a_locked_and_an_unreadable_stick(table, stick, tmp_path):
    before = table.game
    with_stick(table, stick, "save to the stick", "stick is locked", read_only=True)
    stick.fill()
    with_stick(table, stick, "save to the stick", "stick is full")
    assert stick.is_clean

    since, other = len(table.log), Stick(tmp_path / "other")
    other.reformat("ext4")
    table.plug_in_stick(other)
    table.hear("can't read that USB stick", since)
    table.unplug("stick")
    table.wait_for_log("Stopped raven-stick", since)
    other.reformat("exfat")
    with_stick(table, other, "save to the stick", "saved backup one")
    assert table.game == before


def test_a_damaged_stick_is_not_changed_until_the_family_says_so(table, stick):
    stick.write("photo.jpg", PHOTO)
    stick.mark_dirty()
    before = stick.file.read_bytes()
    with_stick(table, stick, "no", "leave the stick alone")
    assert stick.file.read_bytes() == before
    with_stick(table, stick, "save to the stick", "saved backup one")
    assert stick.is_clean


def test_a_stick_pulled_while_raven_writes_on_it(table, stick):
    stick.write("photo.jpg", PHOTO)
    before, since = table.game, len(table.log)
    table.plug_in_stick(stick)
    table.hear("found a USB stick", since)
    table.slow_down_stick()
    table.send("save to the stick")
    table.run("while ls /run/raven-sticks/.*.unlock; do sleep 0.2; done; sleep 1")
    table.unplug("stick")
    table.hear("was pulled out", since)
    assert table.game == before
    with_stick(table, stick, "save to the stick", "saved backup")
    assert stick.is_clean
    assert stick.read("photo.jpg") == PHOTO


def test_a_stick_carries_the_game_and_house_rules_to_a_fresh_box(table, stick, image, tmp_path):
    stick.write("Raven/rules/horrified.toml", HOUSE_RULE.replace(b"30", b"lots"))
    with_stick(table, stick, "take the house rules", "changed nothing")
    assert b"horrified.toml" in stick.read("Raven/Problems.txt")
    stick.write("Raven/rules/horrified.toml", HOUSE_RULE)
    with_stick(table, stick, "take the house rules", "taken one file")
    with_stick(table, stick, "save to the stick", "saved backup one and one storybook")
    assert b"ighter" in stick.read("Raven/storybooks/horrified.html")
    assert stick.is_clean
    assert table.display["heroes"][0]["max_hp"] == 30
    game = table.game

    with table.paused(), Table(image, tmp_path / "fresh") as fresh:
        fresh.power_on().plug_in_stick(stick)
        fresh.greeting()
        fresh.say("seven", "slt-child")
        fresh.hear("It has a backup")
        fresh.say("bring back the backup")
        fresh.hear("Shall I go ahead")
        fresh.say("yes")
        fresh.hear("The backup is in place")
        assert fresh.game == game


def as_shown(reply):
    """Between duels the screen shows the full health that the next one starts with."""
    rested = [hero | {"hp": hero["max_hp"]} for hero in reply["heroes"]]
    return reply | {"heroes": rested} if reply["outcome"] else reply


def last_table(journal):
    return json.loads(journal.splitlines()[-1])["state"]["table"]


def test_the_last_announced_move_outlasts_ten_pulled_plugs(table, tmp_path):
    """The same moves on a copy of the home, here, show what the box should resume."""
    # The moves are tapped, and loading the speech models would slow each boot.
    table.run("rm -r /opt/raven/models/*; sync --file-system /")
    copy = table.copy_home(tmp_path / "copy")
    command = [RAVEN, "play", "--text", "--json", "--home", copy]

    def on_the_copy(line=""):
        return json.loads(subprocess.check_output(command, input=line, text=True).splitlines()[-1])

    chance, expected = random.Random(0), on_the_copy()
    for cut in range(10):
        before, moves = game_in(expected), []
        while game_in(expected) == before:  # so that a lost move would show
            moves.append(chance.choice(expected["offers"]))
            expected = on_the_copy(moves[-1])
        for move in moves:
            table.send(move)
        table.pull_plug()
        table.power_on().greeting()
        assert table.game == game_in(as_shown(expected)), f"cut {cut + 1}"
        saved, copied = table.run(f"cat {FAMILY}/{JOURNAL}"), (copy / JOURNAL).read_text()
        assert last_table(saved) == last_table(copied), f"cut {cut + 1}"
    assert "Let's check the sound" in table.run("journalctl --unit raven --merge")
