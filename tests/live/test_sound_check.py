"""The first start, on real sound streams, in a room with an echo."""

import json
import os
import subprocess
import sys

import pytest

from assistant.audio.cards import Card, converter_config
from tests.support.live import Raven

pytestmark = pytest.mark.slow


def test_the_first_start_checks_the_sound_and_the_second_does_not(pulse, tmp_path):
    pulse.echo(80)
    with Raven(pulse, tmp_path) as raven:
        assert "Let's check the sound" in raven.reply()["say"]
        said = raven.say("seven", "slt-child")["say"]
        assert "I heard seven" in said
        assert "The sound check is done" in said
    assert "Raven's echo" in raven.warnings
    assert json.loads((tmp_path / "devices.json").read_text())["sound_checked"]

    with Raven(pulse, tmp_path) as raven:
        assert "sound" not in raven.reply()["say"]
        assert "Let's check the sound" in raven.say("sound check")["say"]
        assert raven.type("play horrified")["game"] == "horrified"


def test_portaudio_plays_through_the_converter_of_a_pis_hdmi(tmp_path):
    """ALSA and PortAudio are real. A null device stands in for the socket."""
    (tmp_path / ".asoundrc").write_text(
        "pcm.!sysdefault { @args [ CARD ] @args.CARD { type string } type null }"
    )
    config = tmp_path / "alsa.conf"
    config.write_text(converter_config([Card(1, "vc4hdmi1", "vc4-hdmi", "vc4-hdmi-1")]))
    play = "import sounddevice; sounddevice.RawOutputStream(48000, device='vc4hdmi1').start()"
    settings = {"HOME": str(tmp_path), "ALSA_CONFIG_PATH": str(config)}
    done = subprocess.run([sys.executable, "-c", play], env=os.environ | settings, timeout=60)
    assert done.returncode == 0
