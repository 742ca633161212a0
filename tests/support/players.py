"""Synthetic players: machine voices that say what a family would."""

import functools
import hashlib
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16000


@dataclass(frozen=True)
class Player:
    engine: str
    name: str
    # A child's voice is an adult's, spoken slowly and played fast: pitch and formants both rise.
    raised: float = 1.0
    pitch: int | None = None  # flite's mean pitch in hertz, before raising

    @property
    def held_out(self):
        """Whether neither the adapters nor the listener were fitted on this voice."""
        return self.engine == "flite"


VOICES = {
    "slt": Player("flite", "slt"),
    "rms": Player("flite", "rms"),
    "awb": Player("flite", "awb"),
    "espeak": Player("espeak", "en-us"),
    "john": Player("piper", "en_US-john-medium"),
    "ljspeech": Player("piper", "en_US-ljspeech-medium"),
    "slt-child": Player("flite", "slt", raised=1.2, pitch=220),
    "rms-child": Player("flite", "rms", raised=1.35, pitch=180),
    "john-child": Player("piper", "en_US-john-medium", raised=1.3),
    "kal": Player("flite", "kal16"),
    "awb-child": Player("flite", "awb", raised=1.3, pitch=190),
    "ljspeech-child": Player("piper", "en_US-ljspeech-medium", raised=1.2),
}


def model_folder():
    return Path(os.environ["RAVEN_MODEL"])


def speak(text, voice="slt"):
    """`text` in one of VOICES, as float32 samples at 16 kHz, with little silence round it."""
    return speak_as(text, VOICES[voice])


def speak_as(text, player):
    cache = Path(os.environ.get("RAVEN_TEST_CACHE") or Path.home() / ".cache" / "raven-tests")
    key = repr((text, player.engine, player.name, player.raised, player.pitch))
    path = cache / "players" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.wav"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / "draft.wav"
            samples, rate = ENGINES[player.engine](text, player, draft)
            samples = _trim(soxr.resample(samples, rate * player.raised, RATE))
            soundfile.write(draft, samples * (0.4 / np.abs(samples).max()), RATE)
            draft.replace(path)  # whole or absent, whoever else is writing it
    return soundfile.read(path, dtype="float32")[0]


def silence(seconds):
    """A quiet room: no microphone gives pure zeros."""
    return np.random.default_rng(0).normal(0, 2e-4, round(seconds * RATE)).astype(np.float32)


def perform(lines, voice="slt", gap=2.5):
    """Each line in turn, followed by `gap` seconds. A number in `lines` replaces that gap."""
    parts = [silence(0.5)]
    for line in lines:
        if isinstance(line, str):
            parts += [speak(line, voice), silence(gap)]
        else:
            parts[-1] = silence(line)
    return np.concatenate(parts)


def record(lines, path, voice="slt", gap=2.5, rate=RATE):
    """Write `perform(lines)` to a sound file, and return its path."""
    soundfile.write(path, soxr.resample(perform(lines, voice, gap), RATE, rate), rate)
    return path


def _trim(samples):
    loud = np.nonzero(np.abs(samples) > np.abs(samples).max() / 100)[0]
    return samples[max(0, loud[0] - 160) : loud[-1] + 160]


def _flite(text, player, draft):
    command = ["flite", "-voice", player.name, "-o", draft]
    if player.raised != 1:
        command += ["--setf", f"duration_stretch={player.raised}"]
    if player.pitch:
        command += ["--setf", f"int_f0_target_mean={player.pitch}"]
    subprocess.run([*command, "-t", text], check=True)
    return soundfile.read(draft, dtype="float32")


def _espeak(text, player, draft):
    command = ["espeak-ng", "-v", player.name, "-s", str(round(145 / player.raised)), "-w", draft]
    subprocess.run(command, input=text, text=True, check=True)
    return soundfile.read(draft, dtype="float32")


def _piper(text, player, _draft):
    voice = _load_piper(player.name)
    from piper import SynthesisConfig

    # Without its random noise, Piper says a line the same way on every run.
    config = SynthesisConfig(length_scale=1.1 * player.raised, noise_scale=0, noise_w_scale=0)
    chunks = [chunk.audio_float_array for chunk in voice.synthesize(f"{text}.", config)]
    return np.concatenate(chunks), voice.config.sample_rate


@functools.cache
def _load_piper(name):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    return PiperVoice.load(Path(os.environ["RAVEN_MODELS"]) / f"{name}.onnx")


ENGINES = {"flite": _flite, "espeak": _espeak, "piper": _piper}
