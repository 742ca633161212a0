"""A sound card's own volume controls, through `amixer`.

A level is a percentage as `alsamixer` shows it: halving it takes off about 18 dB.
"""

import re
import subprocess

from assistant.audio.choice import Direction

USUAL_LEVEL: dict[Direction, int] = {"output": 90, "input": 75}
_LOWEST = 10  # any less, and nobody would hear how to turn it up again
_CONTROL = re.compile(r"^Simple mixer control ('.*',\d+)\n +Capabilities: (.*)$", re.MULTILINE)
# Only these are touched, the main one first. Another could wire a microphone to the loudspeaker.
_OUTPUTS = ("Master", "Speaker", "Headphone", "Headset", "PCM", "Playback", "Digital", "DAC")
_INPUTS = ("Mic", "Headset", "Capture")
_LIMIT = 10  # seconds


def changed_by(level: int, decibels: float) -> int:
    return max(_LOWEST, min(round(level * 10 ** (decibels / 60)), 100))


def level_of(card: int) -> int | None:
    """The loudspeaker's level as it stands, if it has a volume control."""
    listing = _amixer(card, "scontents")
    for name in _volumes(_CONTROL.findall(listing))[:1]:
        if found := re.search(r"\[(\d+)%\]", listing[listing.index(name) :]):
            return int(found[1])
    return None


def set_level(card: int, kind: Direction, level: int) -> bool:
    """Unmutes the card too. False if it has no volume control."""
    controls = _CONTROL.findall(_amixer(card, "scontents"))
    commands = (_playback if kind == "output" else _capture)(controls, level)
    if commands:
        _amixer(card, "--stdin", script="".join(f"sset {command}\n" for command in commands))
    return any("%" in command for command in commands)


def _volumes(controls: list[tuple[str, str]]) -> list[str]:
    """The loudspeaker's volume controls, with the main one first."""
    names = [name for name, can in controls if _has(can, "pvolume", "volume")]
    if len(controls) == 1 and _has(controls[0][1], "pvolume") and not _capture(controls, 0):
        return names  # a plain USB speaker may call its one control anything
    return [name for output in _OUTPUTS for name in names if name.startswith(f"'{output}',")]


def _playback(controls: list[tuple[str, str]], level: int) -> list[str]:
    """The controls follow one another, so only the first may turn the sound down."""
    return [
        f"{name} playback {'0dB' if place else f'{level}%'} unmute"
        for place, name in enumerate(_volumes(controls))
    ]


def _capture(controls: list[tuple[str, str]], level: int) -> list[str]:
    """One control alone, as the gains of several would add up."""
    volumes = [(name, can) for name, can in controls if _has(can, "cvolume")]
    volumes.sort(key=lambda control: control[0].split("'")[1] not in _INPUTS)
    return [f"{name} capture {level}%{' cap' * _has(can, 'cswitch')}" for name, can in volumes[:1]]


def _has(capabilities: str, *wanted: str) -> bool:
    return not set(wanted).isdisjoint(capabilities.split())


def _amixer(card: int, *arguments: str, script: str = "") -> str:
    """A card that has gone, or a machine with no amixer, has no controls."""
    try:
        return subprocess.run(
            ["amixer", "--card", str(card), "--mapped-volume", *arguments],
            input=script,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_LIMIT,
            check=False,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
