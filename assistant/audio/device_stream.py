"""A stream to a microphone or loudspeaker that reopens itself.

Each stream has a process of its own. PortAudio freezes its list of devices at start, and may
abort or hang when one vanishes; a new process fixes all three and leaves the other stream alone.
"""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from assistant.audio import mixer
from assistant.audio.cards import device_files
from assistant.audio.choice import Device, Direction
from assistant.audio.worker import Worker, WorkerLost
from assistant.errors import UserError

_log = logging.getLogger(__name__)
_SCRIPT = Path(__file__).with_name("device_process.py")
_WORDS = {"input": ("microphone", "--mic"), "output": ("loudspeaker", "--speaker")}
_OPENING_LIMIT = 15.0
_SILENCE_LIMIT = 3.0  # an idle PulseAudio sink takes two seconds to start
_LONGEST_REST = 4.0
_SETTLED = 3  # seconds after which the system has finished setting a new card's own levels
_GAPS_EVERY = 60  # seconds between lines in the log
# PortAudio lists devices by opening each, so two that look at once hide devices from each other.
_ONE_LOOKS = threading.Lock()


@dataclass
class Wanted:
    """Which device to open, and at what level."""

    name: str | None = None  # given by the user; no other device will do
    preferred: str = ""  # the key of the one that passed a sound check
    levels: dict[str, int] = field(default_factory=dict)  # by key
    other_level: int | None = None  # for any other card; None leaves it as it is


@dataclass(frozen=True)
class OpenDevice:
    worker: Worker
    device: Device
    rate: int
    channels: int
    choices: list[Device]  # all that a sound check may try, best first
    files: set[tuple[str, int]]  # those of every card, from just before it was chosen
    ended: threading.Event = field(default_factory=threading.Event)


class DeviceStream:
    """Calls `receive` with each message of the process, and `change` when the device goes or comes.

    `change` gets what is wrong and how to fix it, or None when the device is back.
    """

    def __init__(
        self,
        kind: Direction,
        wanted: Wanted,
        receive: Callable[[OpenDevice, tuple[Any, ...]], None],
        change: Callable[[str | None], None],
        strict: bool,
    ) -> None:
        self.stream: OpenDevice | None = None
        self.fault, self.wanted = "", wanted
        self.kind, self._receive, self._change = kind, receive, change
        self._closed = False
        self._stirred = threading.Event()
        self._thread = threading.Thread(target=self._keep, name=f"{kind} stream", daemon=True)
        self._misnamed = False
        self._gaps, self._gaps_logged = 0, -math.inf
        if not self.look() and self._misnamed and strict:
            raise UserError(self.fault)

    @property
    def device(self) -> Device | None:
        return stream.device if (stream := self.stream) else None

    @property
    def stored_level(self) -> int | None:
        return self.wanted.levels.get(device.key) if (device := self.device) else None

    def set_level(self, level: int) -> bool:
        """False if the device has no volume control that is Raven's to set."""
        device = self.device
        if not (device and device.card and mixer.set_level(device.card.number, self.kind, level)):
            return False
        self.wanted.levels[device.key] = level
        return True

    def prefer(self, key: str) -> None:
        """Changes to that device, if it is there."""
        self.wanted.preferred = key
        if (stream := self.stream) and key and stream.device.key != key:
            stream.worker.end()
            stream.ended.wait(_OPENING_LIMIT)
            self.look()

    def start(self) -> None:
        self._thread.start()

    def look(self) -> bool:
        """Open the device now, unless it is open. True if it is there."""
        if self.stream is None:
            with _ONE_LOOKS:
                if self.stream is None and not self._closed:
                    with contextlib.suppress(OSError):  # no process to be had just now
                        self.stream = self._open()
                    if self.stream:
                        self._stirred.set()
        return self.stream is not None

    def close(self) -> None:
        self._closed = True
        self._stirred.set()
        if stream := self.stream:
            stream.worker.end()
        if self._thread.is_alive():
            self._thread.join(1)

    def _open(self) -> OpenDevice | None:
        thing, flag = _WORDS[self.kind]
        name, files = self.wanted.name, device_files()
        worker = Worker(_SCRIPT, self.kind, name or "", self.wanted.preferred)
        try:
            answer, *details = worker.receive(_OPENING_LIMIT)
        except WorkerLost:
            answer, details = "none", []
        if answer == "open" and not self._closed:
            device, rate, channels, choices = details
            self._restore_level(device)
            return OpenDevice(worker, device, rate, channels, choices, files)
        worker.end()
        self._misnamed = answer == "unknown" or (answer == "no portaudio" and bool(name))
        if answer == "no portaudio":
            self.fault = f"The {thing} needs PortAudio: run `sudo apt install libportaudio2`."
        elif answer == "unknown":
            known = ", ".join(map(repr, details[0]))
            instead = f", or give {flag} one of {known}" if known else ""
            self.fault = f"No {thing} is called {name!r}: plug it in{instead}."
        else:
            self.fault = f"No {thing} was found: plug one in, and Raven will pick it up."
        return None

    def _keep(self) -> None:
        missing, rest = False, 0.25
        while not self._closed:
            if stream := self.stream:
                if missing:
                    self._change(None)
                began = time.monotonic()
                self._relay(stream)
                missing = False
                if time.monotonic() - began > _LONGEST_REST:
                    rest = 0.25
                elif not self._closed:
                    time.sleep(rest)  # a device that opens only to fail must not spin us
            else:
                if not missing:
                    self._change(self.fault)
                missing = True
                self._stirred.wait(rest)
            rest = min(rest * 1.5, _LONGEST_REST)
            self._stirred.clear()
            self.look()

    def _relay(self, stream: OpenDevice) -> None:
        """Until the stream dies, or a card is plugged in that may be a better choice."""
        checks, checked = 0, time.monotonic()
        with contextlib.suppress(WorkerLost):
            while True:
                if (message := stream.worker.receive(_SILENCE_LIMIT)) == ("gap",):
                    self._gaps += bool(stream.device.card)  # a sound server keeps its own log
                self._receive(stream, message)
                if time.monotonic() - checked < 1:
                    continue
                checks, checked = checks + 1, time.monotonic()
                self._log_gaps(stream.device)
                if checks == _SETTLED:
                    threading.Thread(target=self._restore_level, args=[stream.device]).start()
                if not self.wanted.name and device_files() - stream.files:
                    time.sleep(1)  # for udev to grant access to it
                    break
        stream.worker.end()
        self.stream = None
        self._receive(stream, ("ended",))
        stream.ended.set()

    def _restore_level(self, device: Device) -> None:
        """A card forgets its level when it loses power, and many start 20 dB down."""
        level = self.wanted.levels.get(device.key, self.wanted.other_level)
        if device.card and level is not None:
            mixer.set_level(device.card.number, self.kind, level)

    def _log_gaps(self, device: Device) -> None:
        if self._gaps and time.monotonic() - self._gaps_logged > _GAPS_EVERY:
            _log.warning(
                f"Gaps in the sound of the {_WORDS[self.kind][0]} {device.name!r}: {self._gaps}. "
                "If this goes on, check the power supply and the cooling."
            )
            self._gaps, self._gaps_logged = 0, time.monotonic()
