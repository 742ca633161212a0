"""One box from its first start, through an evening's play and mishaps. The checks run in order."""

import json

import pytest

from tests.box.roots import FAMILY
from tests.box.table import Table

FIRST_BUTTON = (420, 415)  # whether or not a second is beside it


@pytest.fixture(scope="module")
def table(image, tmp_path_factory):
    with Table(image, tmp_path_factory.mktemp("evening")) as table:
        yield table.power_on(screen=True, piper=True)


def level(table):
    return int(table.run(r"amixer -M -c Audio | grep -m1 -oP '\d+(?=%)'"))


def test_it_greets_the_table_with_nobody_logged_in_and_no_network(table):
    assert "Let's check the sound" in table.greeting()
    table.finish()
    assert {"sound", "number"} <= set(table.spoken_since(0).split())
    assert table.run("loginctl list-sessions --no-legend; ls /sys/class/net") == "lo"
    assert table.run("systemctl --failed --no-legend; systemctl is-active getty@tty1 || :") == (
        "inactive"
    )


def test_a_child_answers_the_sound_check_and_piper_replies(table):
    assert "I heard seven" in table.say("seven", "slt-child")
    start = table.sound_length
    while "seven" not in table.spoken_since(start):
        assert "voice failed" not in table.log
        assert table.sound_length - start < 60 * 48000
        table.run("sleep 2")
    devices = json.loads(table.run(f"cat {FAMILY}/devices.json"))
    assert devices["sound_checked"]
    assert "USB" in devices["speaker"]["preferred"]
    assert level(table) == pytest.approx(90, abs=2)


def test_it_speaks_on_when_piper_crashes(table):
    since = len(table.log)
    table.run("rm /opt/raven/models/en_US-*; pkill -f 'engines.py.*pipe[r]'")
    table.send("play horrified")
    table.wait_for_log("speaks with pyttsx3", since)


def test_a_spoken_move_is_shown_on_the_screen(table):
    table.say("fighter")
    table.say("that's everyone")
    assert table.say("fight")
    [monster] = table.display["monsters"]
    table.find(monster["title"].split()[-1])


def test_a_tap_makes_a_move_also_on_a_turned_screen(table):
    for turns, (x, y) in [(0, FIRST_BUTTON), (2, (800 - FIRST_BUTTON[0], 480 - FIRST_BUTTON[1]))]:
        for _ in range(turns):
            table.send("turn the screen")
        table.run("sleep 3")  # for the page to turn, and to take taps on its new buttons
        since = len(table.log)
        table.tap(x, y)
        table.wait_for_log(": > attack", since, seconds=5)
        table.screenshot(f"tapped after {turns} turns")
        table.send("undo")
    for _ in range(2):
        table.send("turn the screen")


def test_volume_keys_work_and_a_keyboard_cannot_be_read(table):
    before = level(table)
    table.press_volume_down(3)
    assert level(table) == pytest.approx(before * 10 ** (-9 / 60), abs=3)
    keyboard = table.run("ls /dev/input/by-path/*-kbd")
    table.run(f"runuser -u raven-box -- test -r {keyboard}", exits=1)


def test_an_unplugged_speaker_speaks_again_at_its_level(table):
    before, since = level(table), len(table.log)
    table.unplug("speaker")
    table.run("while [ -e /proc/asound/Audio ]; do sleep 1; done; sleep 5")
    assert "health" in table.say("status")
    table.plug_in_speaker()
    table.run("until grep -qs RUNNING /proc/asound/Audio/pcm0p/sub0/status; do sleep 1; done")
    table.run("sleep 5")
    start = table.sound_length
    table.send("status")
    table.finish()
    assert abs(table.sound(start)[0]).max() > 0.01
    assert level(table) == before
    assert "raven.service" not in table.log[since:]


def test_a_crashed_page_comes_back(table):
    since = len(table.log)
    table.run("pkill -KILL -f 'type=rendere[r]'")
    table.wait_for_log("Started raven-screen", since)
    table.send("the fighter has eleven")
    table.find("eleven")


@pytest.mark.parametrize(("signal", "health"), [("KILL", "twelve"), ("STOP", "thirteen")])
def test_a_killed_or_frozen_raven_comes_back(table, signal, health):
    before, since = table.game, len(table.log)
    table.run(f"kill -{signal} $(systemctl show --property MainPID --value raven)")
    table.greeting(since)
    assert table.game == before
    table.say(f"the fighter has {health}")
    table.find(health)
