"""What `amixer` is told to do. tests/box/boot runs the real one on a USB speaker."""

import os

import pytest

from assistant.audio import mixer

LISTING = """\
Simple mixer control 'PCM',0
  Capabilities: pvolume pswitch pswitch-joined
  Front Left: Playback 17 [31%] [-20.00dB] [off]
Simple mixer control 'Master',0
  Capabilities: pvolume pvolume-joined
  Mono: Playback 40 [44%] [-20.00dB]
Simple mixer control 'Mic',0
  Capabilities: pvolume pvolume-joined cvolume cvolume-joined pswitch cswitch cswitch-joined
  Mono: Playback 0 [0%] [0.00dB] [off] Capture 8 [12%] [-4.00dB] [on]
Simple mixer control 'Auto Gain Control',0
  Capabilities: pswitch pswitch-joined
  Mono: Playback [on]
"""


@pytest.fixture
def told(tmp_path, monkeypatch):
    """Card 1 has the controls above, and card 2 has none."""
    (tmp_path / "listing").write_text(LISTING)
    (amixer := tmp_path / "amixer").write_text(
        f'#!/bin/sh\ncd {tmp_path}\ncase "$2 $4" in\n'
        '"1 scontents") cat listing ;;\n*--stdin) cat >told ;;\nesac\n'
    )
    amixer.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return lambda: (tmp_path / "told").read_text().splitlines()


def test_the_speaker_is_set_and_the_microphone_is_not_played_through_it(told):
    assert mixer.level_of(1) == 44
    assert mixer.set_level(1, "output", 90)
    assert told() == ["sset 'Master',0 playback 90% unmute", "sset 'PCM',0 playback 0dB unmute"]


def test_the_microphone_is_set(told):
    assert mixer.set_level(1, "input", 60)
    assert told() == ["sset 'Mic',0 capture 60% cap"]


def test_a_microphone_board_is_not_made_to_howl(told, tmp_path):
    controls = {
        "Speaker": "pvolume",
        "Speaker AC": "volume volume-joined",
        "Playback": "volume",
        "ADC PCM": "cvolume",
        "Capture": "cvolume cswitch",
        "ALC Max Gain": "volume volume-joined",
        "Left Output Mixer Boost Bypass": "volume volume-joined pswitch pswitch-joined",
    }
    listing = (f"Simple mixer control '{n}',0\n  Capabilities: {c}\n" for n, c in controls.items())
    (tmp_path / "listing").write_text("".join(listing))
    mixer.set_level(1, "output", 90)
    assert [line.split("'")[1] for line in told()] == ["Speaker", "Playback"]
    mixer.set_level(1, "input", 60)
    assert told() == ["sset 'Capture',0 capture 60% cap"]


def test_a_speakers_only_control_is_set_whatever_its_name(told, tmp_path):
    (tmp_path / "listing").write_text("Simple mixer control 'Out',0\n  Capabilities: pvolume\n")
    assert mixer.set_level(1, "output", 90)
    assert told() == ["sset 'Out',0 playback 90% unmute"]


def test_a_card_with_no_controls_or_a_machine_with_no_amixer(told, monkeypatch):
    assert (mixer.set_level(2, "output", 90), mixer.level_of(2)) == (False, None)
    monkeypatch.setenv("PATH", "")
    assert not mixer.set_level(1, "output", 90)


def test_a_level_stays_audible_and_within_the_range():
    assert [mixer.changed_by(*step) for step in [(50, 18), (95, 3), (10, -3)]] == [100, 100, 10]
