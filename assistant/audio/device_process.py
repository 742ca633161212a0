"""The script that holds one sounddevice stream; see `device_stream.py` for why it runs apart.

It first sends ("open", device, rate, channels, the devices to choose from), or ("no portaudio",),
("unknown", names) or ("none",) and ends. A microphone then sends ("sound", pcm, time of its end).
A loudspeaker takes ("play", number, mono pcm), ("lowered", yes or no) and ("stop",), which also
ends the lowering. It sends ("reached", number) once that sound begins to be heard, and all that it
really played as ("played", frames so far, the last of them as mono pcm, time of their end); the
rest was silence. Either sends ("gap",) when sound was lost. It imports no numpy, to stay small.
"""

import contextlib
import ctypes
import os
import queue
import sys
import threading
import time
from array import array
from collections import deque
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, cast

from assistant.audio import cards, choice
from assistant.audio.no_swap import keep_in_memory

_BLOCK = {"input": 0.02, "output": 0.01}  # seconds
# Blocks of buffer. A loudspeaker's buffer is all delay; a microphone's only rides out a stall.
_BUFFER = {"input": 32, "output": 4}
_BACKLOG = 500  # messages; ten seconds of a microphone
_BATCH = 3  # blocks reported together, which the loudspeaker's buffer leaves time for
_FLUSH = 10  # silent blocks reported after a sound, to carry it through a resampler
_IDLE = 25  # silent blocks between signs of life
_LOWERED = 10 ** (-24 / 20)
_TOO_MANY_GAPS = 5  # in a minute, after which the loudspeaker's buffer is doubled
_LARGEST_BUFFER = 32


class Flow:
    """The two ends of PortAudio's callback, which must never wait."""

    def __init__(self) -> None:
        self.outbox: queue.SimpleQueue[tuple[Any, ...]] = queue.SimpleQueue()
        self.orders: deque[tuple[Any, ...]] = deque()
        self.rate = 0
        self.gaps: deque[float] = deque(maxlen=_TOO_MANY_GAPS)  # when the latest were
        self._waiting: deque[tuple[int, bytes]] = deque()
        self._playing = memoryview(b"")
        self._on_their_way: deque[tuple[int, float]] = deque()  # numbers, and when they are heard
        self._gain = self._wanted_gain = 1.0
        self._position = 0  # frames played so far
        self._unreported = array("h")
        self._silent = 0  # blocks since the last sound

    @property
    def keeps_breaking_up(self) -> bool:
        return len(self.gaps) == _TOO_MANY_GAPS and self.gaps[-1] - self.gaps[0] < 60

    def record(self, pcm: Any, frames: int, clock: Any, status: Any) -> None:
        if status:
            self._send_sound("gap")
        age = _plausible(clock.currentTime - clock.inputBufferAdcTime - frames / self.rate)
        self._send_sound("sound", bytes(pcm), time.monotonic() - age)

    def play(self, out: Any, frames: int, clock: Any, status: Any) -> None:
        now = time.monotonic()
        if status and self._playing:
            self.gaps.append(now)
            self._send_sound("gap")
        heard = now + _plausible(clock.outputBufferDacTime - clock.currentTime)
        self._take_orders()
        pcm = self._next_sound(frames, heard)
        self._silent = 0 if pcm else self._silent + 1
        mono = self._with_gain(array("h", pcm.ljust(2 * frames, b"\0")))
        samples = memoryview(out).cast("B").cast("h")
        channels = len(samples) // frames
        for channel in range(channels):
            samples[channel::channels] = mono
        self._position += frames
        self._report(mono, heard + frames / self.rate)
        while self._on_their_way and self._on_their_way[0][1] <= now:
            self.outbox.put(("reached", self._on_their_way.popleft()[0]))

    def _take_orders(self) -> None:
        while self.orders:
            order, *details = self.orders.popleft()
            if order == "stop":
                self._playing = memoryview(b"")
                self._waiting = deque((number, b"") for number, _ in self._waiting)
                self._gain = self._wanted_gain = 1.0
            elif order == "lowered":
                self._wanted_gain = _LOWERED if details[0] else 1.0
            else:
                self._waiting.append((details[0], details[1]))

    def _next_sound(self, frames: int, heard: float) -> bytes:
        pcm = b""
        while len(pcm) < 2 * frames and (self._playing or self._waiting):
            if not self._playing:
                number, sound = self._waiting.popleft()
                self._playing = memoryview(sound)
                self._on_their_way.append((number, heard + len(pcm) / 2 / self.rate))
            wanted = 2 * frames - len(pcm)
            pcm, self._playing = pcm + self._playing[:wanted], self._playing[wanted:]
        return pcm

    def _with_gain(self, mono: "array[int]") -> "array[int]":
        """A change of gain is spread over one block, so that it does not click."""
        gain, self._gain = self._gain, self._wanted_gain
        if gain == self._gain == 1 or self._silent:
            return mono
        step = (self._gain - gain) / len(mono)
        return array("h", [int(sample * (gain + step * n)) for n, sample in enumerate(mono)])

    def _report(self, mono: "array[int]", ends: float) -> None:
        if self._silent < _FLUSH:
            self._unreported += mono
        batch = len(self._unreported) >= _BATCH * len(mono)
        if batch or self._silent % _IDLE == _FLUSH - 1:
            self._send_sound("played", self._position, self._unreported.tobytes(), ends)
            self._unreported = array("h")

    def _send_sound(self, *message: object) -> None:
        if (waiting := self.outbox.qsize()) <= _BACKLOG:
            self.outbox.put(message if waiting < _BACKLOG else ("gap",))


def _plausible(latency: float) -> float:
    return latency if 0 < latency < 2 else 0.0


def _open(
    streams: Callable[..., Any],
    device: choice.Device,
    kind: choice.Direction,
    flow: Flow,
    buffer: int,
) -> Any:
    """USB devices often refuse all but their own rate and channel count."""
    # PortAudio would cut any buffer into four, and so hand sound over a tenth of a second late.
    with contextlib.suppress(OSError, AttributeError):
        ctypes.CDLL("libportaudio.so.2").PaAlsa_SetNumPeriods(buffer)
    for rate in [flow.rate] if flow.gaps else choice.rates(device, kind):
        for channels in dict.fromkeys([min(device.channels, 2), device.channels, 1]):
            flow.rate = rate
            with contextlib.suppress(Exception):
                stream = streams(
                    device=device.index,
                    samplerate=rate,
                    channels=channels,
                    dtype="int16",
                    blocksize=round(rate * _BLOCK[kind]),
                    latency=_BLOCK[kind] * (buffer - 1),
                    callback=flow.record if kind == "input" else flow.play,
                )
                stream.start()
                return stream
    return None


def _serve(
    parent: Connection, stream: Any, flow: Flow, buffer: int, reopen: Callable[[int], Any] | None
) -> None:
    """With `reopen`, a machine too slow for a short buffer gets a longer one."""

    def read() -> None:
        while True:
            flow.orders.append(parent.recv())

    threading.Thread(target=read, daemon=True).start()
    while stream and stream.active:
        with contextlib.suppress(queue.Empty):
            parent.send(flow.outbox.get(timeout=0.2))
        if reopen and flow.keeps_breaking_up and buffer < _LARGEST_BUFFER:
            stream.close()
            buffer *= 2
            stream = reopen(buffer)
            flow.gaps.clear()
    parent.close()  # before PortAudio's own tidying, which may hang


def _add_converters(present: list[cards.Card]) -> None:
    """ALSA reads its configuration when PortAudio starts."""
    needed = [card for card in present if card.needs_converter]
    if needed and "ALSA_CONFIG_PATH" not in os.environ:
        file = os.memfd_create("alsa.conf")
        os.write(file, cards.converter_config(needed).encode())
        os.environ["ALSA_CONFIG_PATH"] = f"/proc/self/fd/{file}"


def _unload_unused_plugins() -> None:
    """To list the devices, ALSA has loaded every plugin, and with them 11 MB of codecs."""
    with contextlib.suppress(OSError, AttributeError):
        ctypes.CDLL("libasound.so.2").snd_config_update_free_global()


def main(parent: Connection, kind: choice.Direction, name: str, preferred: str) -> None:
    if kind == "input":
        keep_in_memory()
    present = cards.read_cards()
    _add_converters(present)
    try:
        import sounddevice
    except OSError:
        parent.send(("no portaudio",))
        return
    with contextlib.suppress(OSError):  # where it is allowed. A late block is a gap in the sound.
        os.nice(-10)
    default = sounddevice.default.device[kind]
    devices = choice.devices_in(list(sounddevice.query_devices()), kind, default, present)
    streams = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
    ranked, flow = choice.rank(devices, kind, name, preferred), Flow()
    for device in ranked:
        open_with = partial(_open, streams, device, kind, flow)
        if (stream := open_with(_BUFFER[kind])) is not None:
            _unload_unused_plugins()
            choices = [device] if name else choice.distinct(choice.rank(devices, kind))
            parent.send(("open", device, flow.rate, stream.channels, choices))
            _serve(parent, stream, flow, _BUFFER[kind], open_with if device.card else None)
            return
    if name and not ranked:
        parent.send(("unknown", [device.name for device in choice.rank(devices, kind)]))
    else:
        parent.send(("none",))


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])), cast(choice.Direction, sys.argv[2]), *sys.argv[3:5])
