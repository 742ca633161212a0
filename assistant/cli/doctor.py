"""`raven doctor`: try each part for real, and say how to fix what fails."""

import math
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from assistant.audio.device_stream import Wanted
from assistant.cli import moonshine
from assistant.cli.saved import check_saves
from assistant.cli.timing import time_answers
from assistant.errors import UserError
from assistant.hearing.capture.microphone import Microphone
from assistant.hearing.frames import RATE, Samples
from assistant.hearing.listener import Listener
from assistant.hearing.recognizers.moonshine_model import MoonshineModel
from assistant.hearing.recognizers.vosk_model import load_model
from assistant.models import catalogue, fetching, places
from assistant.progress.device_settings import DeviceStore
from assistant.runtime.devices import Devices
from assistant.saves.home import Home
from assistant.saves.storage import storage_of
from assistant.speaking.cues import Cue, sound_of
from assistant.speaking.sinks import Loudspeaker
from assistant.speaking.voices import choose_voice

_TRIAL = "Raven is ready to play."
_RECORDING = 1.5  # seconds
_PATIENCE = 8.0


@dataclass(frozen=True)
class Finding:
    words: str
    mark: Literal["ok", "note", "FAULT"] = "ok"


def doctor(home: Path, model: Path | None, mic: str | None, speaker: str | None) -> bool:
    """True if all is well. A note is advice, and does not count against that."""
    trial, devices = [sound_of(Cue.WIN)], Devices(DeviceStore(Home(home)), mic, speaker)
    checks: dict[str, Callable[[], Finding]] = {
        "speech model": lambda: _check_model(places.vosk_folder(model)),
        "moonshine": _check_moonshine,
        "minilm": _check_matcher,
        "piper voice": lambda: _check_piper(trial),
        "pyttsx3 voice": lambda: _check_voice("pyttsx3", None, trial),
        "speed": lambda: _check_speed(places.vosk_folder(model)),
        "loudspeaker": lambda: _check_loudspeaker(devices.speaker, trial[:2]),
        "microphone": lambda: _check_microphone(devices.microphone),
        "saves": lambda: _check_saves(home),
    }
    well = True
    for part, check in checks.items():
        try:
            finding = check()
        except UserError as fault:
            finding = Finding(str(fault), "FAULT")
        print(f"{finding.mark:<6}{part:<15}{finding.words}", flush=True)
        well = well and finding.mark != "FAULT"
    return well


def _check_model(folder: Path) -> Finding:
    if fetching.damaged(folder):
        raise UserError(
            f"The speech model at {folder} is damaged: remove it and run `raven setup`."
        )
    load_model(folder)
    return Finding(f"{folder} loads.")


def _check_moonshine() -> Finding:
    for size in catalogue.MOONSHINE:
        folder = places.moonshine_folder(size)
        if not fetching.intact(folder):
            raise UserError(f"{folder} is missing or damaged: run `raven setup`.")
    size = moonshine.chosen_size()
    folder = places.moonshine_folder(size)
    if not moonshine.is_adapted(size):
        raise UserError(f"{folder} lacks this version's training: run `raven setup`.")
    MoonshineModel(folder)
    return Finding(f"{folder} loads, and is the size that Raven uses.")


def _check_matcher() -> Finding:
    if not (folder := places.matcher_folder()):
        raise UserError(
            "It is missing or damaged, so Raven takes only its exact sentences: run `raven setup`."
        )
    return Finding(f"{folder} is whole.")


def _check_piper(trial: list[Samples]) -> Finding:
    if voice := places.piper_voice():
        return _check_voice("piper", voice, trial)
    if not places.piper_installed():
        return Finding(
            "For a nicer voice, install the `piper` extra and run `raven setup`.", "note"
        )
    if any((places.models_folder() / file.name).exists() for file in catalogue.PIPER):
        raise UserError("The download is damaged or incomplete: run `raven setup`.")
    return Finding("It is not downloaded. For a nicer voice, run `raven setup`.", "note")


def _check_voice(name: str, model: Path | None, trial: list[Samples]) -> Finding:
    faults: list[str] = []
    with closing(choose_voice(name, model, faults.append)) as voice:
        speech = voice.render(_TRIAL)
    if faults or speech is None:
        raise UserError(faults[0])
    trial.append(speech)
    return Finding("It speaks.")


def _check_speed(vosk: Path) -> Finding:
    listener = Listener(vosk, places.moonshine_folder(moonshine.chosen_size()))
    with closing(choose_voice(None, places.piper_voice(), lambda fault: None)) as voice:
        times = time_answers(listener, voice)
    move, free = (f"takes {each:.2f} s" if each else "was not understood" for each in times)
    words = f"From the last word to the reply, a move {move}, and a free sentence {free}."
    return Finding(words, "ok" if all(times) else "note")


def _check_loudspeaker(wanted: Wanted, trial: list[Samples]) -> Finding:
    played = threading.Event()
    with closing(Loudspeaker(wanted, lambda fault: None)) as loudspeaker:
        if not (device := loudspeaker.output.device):
            raise UserError(loudspeaker.output.fault)
        for samples in trial:
            loudspeaker.play(samples)
        loudspeaker.then(played.set)
        if not played.wait(_PATIENCE) or not loudspeaker.output.device:
            raise UserError(
                f"{device.name!r} stopped playing: plug it in again, or give --speaker."
            )
    fix = 'If you heard none, say "sound check" in a game, or give --speaker.'
    return Finding(f"{device.name!r} played a fanfare. {fix}")


def _check_microphone(wanted: Wanted) -> Finding:
    blocks: list[Samples] = []
    enough = threading.Event()

    def hear(block: Samples, _at: float) -> None:
        blocks.append(block)
        if sum(map(len, blocks)) > _RECORDING * RATE:
            enough.set()

    with closing(Microphone(wanted, hear, lambda fault: None)) as microphone:
        if not (device := microphone.input.device):
            raise UserError(microphone.input.fault)
        microphone.start()
        if not enough.wait(_PATIENCE):
            raise UserError(f"{device.name!r} sends no sound: plug it in again, or give --mic.")
    peak = max(float(abs(block).max()) for block in blocks)
    if peak < 1e-4:  # only advice, as a speakerphone sends pure silence in a quiet room
        fix = 'If you spoke, unmute it, say "sound check" in a game, or give --mic.'
        return Finding(f"{device.name!r} is open, but heard nothing. {fix}", "note")
    return Finding(f"{device.name!r} hears, with a peak of {20 * math.log10(peak):.0f} dBFS.")


def _check_saves(home: Path) -> Finding:
    if faults := check_saves(home):
        raise UserError(" ".join(faults))
    match storage_of(home):
        case "overlay":
            raise UserError(
                f"{home} is on an overlay file system, so saves are lost when the power goes off: "
                "turn the overlay off in `sudo raspi-config`, or give another --home."
            )
        case "memory":
            return Finding(f"{home} is in memory, so saves last only until a restart.", "note")
    return Finding(f"All is well in {home}.")
