"""The page beside a real microphone and loudspeaker, on a private sound server."""

import pytest

from tests.support.players import speak
from tests.support.pulse import Pulse, eventually
from tests.web.finger import Finger
from tests.web.support import Served

pytestmark = pytest.mark.slow

DUEL = ["horrified", "--heroes", "fighter", "--dice", "table", "--voice", "pyttsx3"]
QUIETLY = ["--set", "tutorial=off", "--set", "stories=none"]
WATCH_METER = """() => new MutationObserver(() => {
  window.loudest = Math.max(window.loudest ?? 0, document.querySelectorAll("#meter .lit").length);
}).observe(document.getElementById("meter"), { attributes: true, subtree: true })"""


def until(finger, doing):
    finger.page.wait_for_selector(f'#raven[data-doing="{doing}"]')


def test_a_spoken_command_changes_the_page_which_shows_what_raven_is_doing(browser, tmp_path):
    with (
        Pulse() as pulse,
        Served(tmp_path, *DUEL, *QUIETLY, env=pulse.settings) as raven,
        Finger(browser, raven) as finger,
    ):
        page = finger.page
        finger.say("fight")
        until(finger, "listening")
        assert page.locator("#monsters .piece").count() == 0
        page.evaluate(WATCH_METER)
        pulse.speak(speak("I rolled a five", "rms"))
        page.wait_for_selector('#monsters use[href="#monster-wolf"]', state="attached")
        assert page.inner_text("#heard") == raven.line()["heard"]
        assert page.inner_text("#fallen") == "5"
        assert page.evaluate("loudest") > 0

        finger.choose("pause")
        until(finger, "dozing")
        assert finger.say("fifteen")["attention"] == "awake", "a tap needs no wake phrase"

        pulse.stop()
        until(finger, "no_microphone")
        assert finger.faults() == []
        page.wait_for_selector("#remark:has-text('microphone')")
        assert "roll" in page.inner_text("#question").lower()
        assert "attack" in finger.say("three")["offers"]


def test_speech_can_be_skipped_interrupted_and_muted_and_a_held_button_is_spoken(browser, tmp_path):
    # The opening tale outlasts the limit on each wait, so only a tap can end it.
    with (
        Pulse() as pulse,
        Served(tmp_path, "cards", "--heroes", "wizard", *DUEL[-2:], env=pulse.settings) as raven,
        Finger(browser, raven) as finger,
    ):
        page = finger.page
        horn = pulse.record()
        page.set_default_timeout(20_000)
        assert len(finger.type("gentle monsters")["say"].split()) > 60
        for way_to_stop in ["Skip", "At will", "Mute"]:
            until(finger, "speaking")
            eventually(lambda: horn.quiet_for < 0.2, "Raven's voice")
            finger.open(way_to_stop)
            until(finger, "listening")
            eventually(lambda: horn.quiet_for > 0.5, "silence")
            last_sound = horn.last_sound
            finger.answer('[data-control="repeat"]')
        eventually(lambda: horn.quiet_for > 2 or horn.last_sound > last_sound, "a sound or none")
        assert horn.last_sound <= last_sound

        finger.open("Unmute")
        page.wait_for_selector('[data-control="mute"]')
        finger.hold('[data-say="boost"]')
        page.wait_for_selector("#remark:has-text('blue card')")
        eventually(lambda: horn.last_sound > last_sound, "Raven's voice")
