"""Who has the floor: the players, Raven, or a player who has spoken over Raven."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from transitions import Machine

from assistant.dialogue.reply import Reply
from assistant.hearing.capture_thread import CaptureThread
from assistant.messages import Expecting, Sound
from assistant.speaking.cues import Cue
from assistant.speaking.speaker import Playback, Speaker

STOP = "stop"
_MOST_RESTARTS = 2  # of one reply. After that Raven speaks on at full volume, and still listens.
_BRIEF = 0.4  # seconds of lowered speech that need not be said again

_MACHINE = Machine(
    model=None,
    states=["listening", "speaking", "interrupted"],
    initial="listening",
    auto_transitions=False,
    ignore_invalid_triggers=True,
    transitions=[
        ["reply", ["listening", "speaking"], "speaking"],
        ["finish", "speaking", "listening"],
        ["voice", "speaking", "interrupted"],
        ["talk", "interrupted", "speaking"],
        ["stop", ["speaking", "interrupted"], "listening"],
    ],
)


@dataclass(eq=False)
class _QueuedReply:
    """A reply, or the rest of one that was started again."""

    spoken_before: int = 0
    playback: Playback | None = None
    finished: bool = False

    @property
    def spoken(self) -> int:
        return self.spoken_before + (self.playback.spoken if self.playback else 0)


class Floor:
    """Keeps the speaker and the capture thread in step. Any thread may call."""

    def __init__(self, speaker: Speaker | None, capture: CaptureThread | None) -> None:
        self.state: Literal["listening", "speaking", "interrupted"] = "listening"
        self._speaker, self._capture = speaker, capture
        self._lock = threading.RLock()
        self._number = 0  # of the latest reply
        self._queue: list[_QueuedReply] = []  # an announcement may wait behind a reply
        self._expecting: Expecting | None = None
        self._restarts = 0
        self._lowered_at = 0.0

    @property
    def spoken(self) -> int | None:
        """How many of the latest reply's sentences have been heard. None means all of it."""
        with self._lock:
            return self._queue[-1].spoken if self._queue else None

    def speak(self, reply: Reply, expecting: Callable[[], Expecting]) -> None:
        with self._lock:
            self.resume()
            if self.state == "listening":
                self._queue = []
            self._number, self._expecting, self._restarts = reply.number, None, 0
            self._fire("reply")
            if self._speaker:
                self._speaker.adjust(reply.volume, reply.speed)
            self._say([Cue(p.cue) if isinstance(p, Sound) else p for p in reply.speech], 0)
        if self._capture:
            wanted = expecting()  # only now, so that the first word does not wait for it
            unsaid = {s for s in (STOP, wanted.wake) if s not in reply.say.lower().replace(",", "")}
            with self._lock:
                self._expecting = wanted
                self._capture.begin_reply(reply.number, while_speaking(wanted), frozenset(unsaid))
                self._listen()

    def interrupt(self, number: int) -> None:
        """Someone has begun to speak over that reply."""
        with self._lock:
            wanted = number == self._number and self._restarts < _MOST_RESTARTS
            if self._speaker and wanted and self._fire("voice"):
                self._speaker.set_lowered(True)
                self._lowered_at = time.monotonic()

    def resume(self) -> None:
        """It was only talk."""
        with self._lock:
            if not (self._speaker and self._fire("talk")):
                return
            if time.monotonic() - self._lowered_at < _BRIEF:
                self._speaker.set_lowered(False)
            else:
                self._restarts += 1
                queue, self._queue = self._queue, []
                self._speaker.stop()
                for queued in queue:
                    self._say(queued.playback.unspoken() if queued.playback else (), queued.spoken)
            self._finish_if_done()

    def stop(self) -> None:
        with self._lock:
            if self._speaker and self._fire("stop"):
                self._speaker.stop()
                self._listen()

    def _fire(self, trigger: str) -> bool:
        return bool(_MACHINE.events[trigger].trigger(self))

    def _say(self, parts: Sequence[str | Cue], spoken_before: int) -> None:
        queued = _QueuedReply(spoken_before)
        self._queue.append(queued)

        def done() -> None:
            with self._lock:
                queued.finished = True
                self._finish_if_done()

        if self._speaker:
            queued.playback = self._speaker.say(parts, done)
        else:
            done()

    def _finish_if_done(self) -> None:
        if all(queued.finished for queued in self._queue) and self._fire("finish"):
            self._queue = []
            self._listen()

    def _listen(self) -> None:
        if self._capture and self._expecting and self.state == "listening":
            self._capture.end_reply(self._expecting)


def while_speaking(wanted: Expecting) -> Expecting:
    """No timeout runs. A story or a doze begins only after the reply, so "undo" still counts."""
    if wanted.attention == "awake":
        return replace(wanted, offered=wanted.offered | {STOP}, patience=None)
    offered = wanted.anytime | {STOP} | (wanted.offered if wanted.attention == "story" else set())
    return replace(wanted, offered=offered, attention="story", patience=None)
