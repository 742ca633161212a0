"""A mission's board from microphone to loudspeaker. The benchmarks play a whole one this way."""

import pytest

from tests.support.live import Raven, transcribe

pytestmark = pytest.mark.slow

MISSION = ["junior", "--heroes", "fighter", "--set", "preset=mission", "--set", "tutorial=off"]


def test_a_hero_goes_to_a_room_by_its_name(pulse, tmp_path):
    with Raven(pulse, tmp_path, *MISSION, "--seed", "1", "--dice", "device") as raven:
        reply = raven.reply()
        while "go to the front hall" not in reply["offers"]:
            wanted = [line for line in reply["offers"] if line in ("the giant's house", "explore")]
            reply = raven.type([*wanted, *reply["offers"]][0])
        raven.type("whose turn is it")
        start = raven.say("go to the front hall", "rms")["quest"]["rooms"][0]
        raven.finish()
        narration = raven.horn.since(raven.asked)
    assert (start["name"], start["heroes"], raven.warnings) == ("the front hall", ["fighter"], "")
    assert "hall" in transcribe(narration, words=["hall", "kitchen", "cellar"])
