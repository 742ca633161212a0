"""The sound check's decisions, with stand-ins for the cards. tests/live has it with real sound."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.audio.choice import Device
from assistant.progress.device_settings import DeviceStore
from assistant.runtime.devices import Devices
from assistant.runtime.sound_check import SoundCheck
from assistant.saves.home import Home
from tests.support.homes import table_of
from tests.support.play import say, spoken_as, start_game

SAMPLE = Path(__file__).parents[1] / "saves/samples/format-1/box/devices.json"


class Stream:
    def __init__(self, kind, wanted, names, has_control):
        self.kind, self.wanted, self._has_control = kind, wanted, has_control
        self.choices = [Device(n, name, 2, 48000) for n, name in enumerate(names)]
        self.device, self.stream = self.choices[0], self

    @property
    def stored_level(self):
        return self.wanted.levels.get(self.device.key)

    def prefer(self, key):
        self.wanted.preferred = key
        self.device = next(device for device in self.choices if device.key == key)

    def set_level(self, level):
        self.wanted.levels |= {self.device.key: level} if self._has_control else {}
        return self._has_control


class Table:
    """In the middle of a duel, with a roll due."""

    def __init__(self, home, speakers=("puck",), microphones=("puck",), *, controls=True):
        self.home, (self.game, _) = home, start_game(home, "horrified", "fighter", dice="table")
        self.before = table_of(say(self.game, "fight"))
        devices = Devices(DeviceStore(Home(home)), None, None)
        self.speaker = Stream("output", devices.speaker, speakers, controls)
        microphone = Stream("input", devices.microphone, microphones, controls)
        self.capture = SimpleNamespace(input=microphone, meter=None, hears_over_speech=True)
        self.game.services["sound_check"] = SoundCheck(devices, self.speaker, self.capture)
        say(self.game, "sound check")

    @property
    def stored(self):
        return DeviceStore(Home(self.home)).settings

    def hear(self, number=None, voice=-20, echo=-25, noise=-60):
        """Raven's question, a pause, and an answer if there is one. Levels are in dBFS."""
        tone = np.sin(np.arange(1600) / 3).astype(np.float32) * 2**0.5
        answer = [(voice, False)] * 4 if number else []
        for level, speaks in [(echo, True)] * 40 + [(noise, False)] * 20 + answer:
            heard = np.clip(tone * 10 ** (level / 20), -1, 1)
            self.capture.meter.add(heard, heard * (0.01 if speaks else 1), raven_speaks=speaks)
        reply = self.game.hear(spoken_as(number)) if number else self.game.quiet()
        assert table_of(reply) == self.before, "the number is no roll"
        return reply.say


def test_all_is_well_and_the_game_goes_on(tmp_path):
    table = Table(tmp_path)
    assert table.game.expecting().patience == 10
    said = table.hear("three")
    assert said.startswith("I heard three. That was loud and clear. My own echo is no trouble")
    assert (table.stored.sound_checked, table.stored.speaker.levels) == (True, {"puck": 90})
    assert say(table.game, "three").roll == "1d20"


@pytest.mark.parametrize(("voice", "said", "level"), [(-45, "up", 100), (3, "down", 47)])
def test_the_microphone_is_turned_and_tried_again(tmp_path, voice, said, level):
    table = Table(tmp_path)
    assert f"turned the microphone {said}" in table.hear("three", voice=voice, noise=-80)
    assert "loud and clear" in table.hear("four")
    assert table.stored.microphone.levels == {"puck": level}


def test_a_speaker_that_overloads_the_microphone_is_turned_down_but_not_for_ever(tmp_path):
    table = Table(tmp_path)
    for _ in range(2):
        assert "I've turned it down" in table.hear("three", echo=3)
    assert "Move the speaker away" in table.hear("three", echo=3)
    assert table.stored.speaker.levels == {"puck": 56}


@pytest.mark.parametrize(
    ("levels", "advice"),
    [
        ({"voice": -45, "echo": -45, "noise": -80}, "Move the microphone closer"),
        ({"voice": 3}, "Move it a little further away"),
        ({"noise": -30}, "Turn off any television"),
        ({"voice": -30, "echo": -8}, "Move the speaker away"),
    ],
)
def test_with_no_volume_control_it_says_what_to_change(tmp_path, levels, advice):
    assert advice in Table(tmp_path, controls=False).hear("three", **levels)


def test_poor_cancelling_is_told(tmp_path):
    table = Table(tmp_path)
    table.capture.hears_over_speech = False
    assert "let me finish before you speak" in table.hear("three")


def test_each_pair_is_tried_until_someone_answers(tmp_path):
    table = Table(tmp_path, ["headphones", "speaker"], ["dead", "good"])
    for change in ("microphone", "speaker", "microphone"):
        assert f"a different {change}" in table.hear(echo=-60)
    assert "I heard two" in table.hear("two")
    assert (table.stored.speaker.preferred, table.stored.microphone.preferred) == (
        "speaker",
        "good",
    )


@pytest.mark.parametrize(
    ("levels", "said", "speaker"),
    [
        ({}, "the speaker and the microphone work", "second"),
        ({"echo": -60}, "didn't hear anyone", ""),
    ],
)
def test_nobody_answers(tmp_path, levels, said, speaker):
    table = Table(tmp_path, ["first", "second"])
    table.hear(echo=-60)
    assert said in table.hear(**levels)
    assert (table.stored.sound_checked, table.stored.speaker.preferred) == (False, speaker)
    assert table.speaker.device.name == (speaker or "first")


def test_a_muted_microphone_is_named(tmp_path):
    table = Table(tmp_path)
    table.hear(echo=-200, noise=-200)
    assert "Check its mute button" in table.hear(echo=-200, noise=-200)


@pytest.mark.parametrize("line", ["no", "stop", "undo", "skip it", "pause"])
def test_it_can_be_left(tmp_path, line):
    table = Table(tmp_path)
    assert table_of(say(table.game, line)) == table.before
    assert table.capture.meter is None
    assert say(table.game, "three").roll == "1d20"


def test_typed_play_says_why_there_is_none(tmp_path):
    reply = start_game(tmp_path, "junior")[0].answer("sound check")
    assert (reply.ok, "needs a speaker and a microphone" in reply.say) == (False, True)


def test_the_sample_opens_whole_and_a_damaged_file_is_kept(tmp_path, caplog):
    file = Path(shutil.copy(SAMPLE, tmp_path))
    devices = Devices(DeviceStore(Home(tmp_path)), None, None)
    assert ([*devices.speaker.levels.values()], devices.screen_turn) == ([71], 90)
    devices.save()
    assert file.read_bytes() == SAMPLE.read_bytes()

    file.write_text("{")
    Devices(DeviceStore(Home(tmp_path)), None, None).save()
    assert "cannot be used" in caplog.text
    assert (tmp_path / "damaged/devices-1.json").read_text() == "{"
