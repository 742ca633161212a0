"""Plays replies in order, sentence by sentence."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from assistant.speaking.clips import Clips
from assistant.speaking.cues import Cue, sound_of
from assistant.speaking.mixing import RATE, Samples, at_volume, mix, silence
from assistant.speaking.render_queue import RenderQueue
from assistant.speaking.sinks import AudioSink
from assistant.speaking.voices import Voice

_BREATH = 0.25  # seconds between sentences
# Seconds by which a cue leads the sentence that it rings under: first in a reply, and later on.
_FIRST_LEAD = 0.03
_LATER_LEAD = 0.3
_RIGHT_OF_WAY = 0.02  # seconds that `say` may wait for the first sound to be handed over
_BLOWS = (Cue.HIT, Cue.MISS, Cue.CRIT, Cue.WIN)


@dataclass(eq=False)
class Playback:
    """One reply on its way to the sink."""

    parts: Sequence[str | Cue]
    done: Callable[[], None]
    spoken: int = 0  # sentences that were heard to their end, at full volume
    lowered: bool = False
    begun: threading.Event = field(default_factory=threading.Event)
    stopped: Future[Samples] = field(default_factory=Future)  # a future, to wait on beside a clip

    def mark_spoken(self, sentences: int) -> None:
        if not (self.lowered or self.stopped.done()):
            self.spoken = sentences

    def unspoken(self) -> Sequence[str | Cue]:
        """The rest, from the start of the first sentence that was not heard whole."""
        sentences = [n for n, part in enumerate(self.parts) if not isinstance(part, Cue)]
        return self.parts[sentences[self.spoken] :] if self.spoken < len(sentences) else ()


class Speaker:
    def __init__(self, voice: Voice, sink: AudioSink, cache: Path) -> None:
        self._sink = sink
        self._renders = RenderQueue(voice, Clips(cache))
        self._volume = self._speed = 0
        self._muted = False
        self._inbox: queue.SimpleQueue[Playback | None] = queue.SimpleQueue()
        self._unsaid: list[Playback] = []
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._thread.start()

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        self._muted = muted
        if muted:
            self.stop()

    def say(self, parts: Sequence[str | Cue], done: Callable[[], None]) -> Playback:
        """Returns at once. `done` is called once, when the last sentence has been heard or lost."""
        playback = Playback(() if self._muted else tuple(parts), done)
        with self._changed:
            if not (closed := self._closed):
                self._unsaid.append(playback)
                self._inbox.put(playback)
        if closed:
            done()
        else:
            # The caller's next work would hold the interpreter, and so delay the first word.
            playback.begun.wait(_RIGHT_OF_WAY)
        return playback

    def set_lowered(self, lowered: bool) -> None:
        """Speak much more softly, or as usual, from this moment. `stop` ends it too."""
        with self._changed:
            for playback in self._unsaid:
                playback.lowered = lowered
            self._sink.set_lowered(lowered)

    def stop(self) -> None:
        """Cut off all that is playing or queued."""
        with self._changed:
            for playback in self._unsaid:
                if not playback.stopped.done():
                    playback.stopped.set_result(silence(0))
            self._sink.stop()

    def prepare(self, sentences: Sequence[str]) -> None:
        """Replace the sentences to render in idle moments, likeliest first."""
        wanted = sentences if self._sink.live and not self._muted else ()
        self._renders.prepare([(sentence, self._speed) for sentence in wanted])

    def adjust(self, volume: int, speed: int) -> None:
        """Each is a step from -3 to 3."""
        self._volume, self._speed = (max(-3, min(step, 3)) for step in (volume, speed))

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._unsaid)

    def close(self) -> None:
        with self._changed:
            self._closed = True
        self.stop()
        self._inbox.put(None)
        self._renders.close()
        self._thread.join()
        self._sink.close()

    def _work(self) -> None:
        while playback := self._inbox.get():
            self._perform(playback)

    def _perform(self, playback: Playback) -> None:
        audible = playback.parts and not playback.stopped.done() and self._sink.ready()
        parts = [
            part if isinstance(part, Cue) else self._renders.order((part, self._speed))
            for part in (playback.parts if audible else ())
        ]
        match parts:
            case [Cue() as cue, Future() as result, Future(), *_] if (
                cue in _BLOWS and result.done()
            ):
                parts[:2] = result, cue  # nothing need come before the result, or drown it
        ringing, spoken = silence(0), 0
        for part in parts:
            if isinstance(part, Cue):
                ringing = mix(ringing, sound_of(part), len(ringing) / RATE)
            else:
                self._speak(playback, ringing, part, first=not spoken)
                ringing, spoken = silence(0), spoken + 1
                self._sink.then(partial(playback.mark_spoken, spoken))
        playback.begun.set()
        self._sink.then(playback.done)
        self._play(playback, mix(ringing, silence(_BREATH if spoken else 0), 0))
        self._sink.then(lambda: self._finish(playback))

    def _speak(self, playback: Playback, cue: Samples, clip: Future[Samples], first: bool) -> None:
        if not first and not len(cue):
            self._play(playback, silence(_BREATH))
        if len(cue) and self._sink.live and not wait([clip], _LATER_LEAD).done:
            self._play(playback, cue)  # it fills a long wait
            cue = silence(0)
        wait([clip, playback.stopped], return_when=FIRST_COMPLETED)
        if playback.stopped.done():
            clip.cancel()
            return
        lead = 0 if not len(cue) else _FIRST_LEAD if first else _LATER_LEAD
        self._play(playback, mix(cue, clip.result(), lead))
        playback.begun.set()

    def _play(self, playback: Playback, samples: Samples) -> None:
        samples = at_volume(samples, self._volume)
        with self._changed:  # so that nothing slips in behind a stop
            if not playback.stopped.done():
                self._sink.play(samples)

    def _finish(self, playback: Playback) -> None:
        with self._changed:
            self._unsaid.remove(playback)
            self._changed.notify_all()
