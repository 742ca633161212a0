"""From the microphone's sound to the same without Raven's voice."""

import logging
import math

import numpy as np

from assistant.hearing.echo.alignment import EARLIEST, LATEST, Alignment, Change
from assistant.hearing.echo.bands import has_pitch
from assistant.hearing.echo.filter import EchoFilter
from assistant.hearing.echo.history import History, Reference
from assistant.hearing.echo.quality import Quality
from assistant.hearing.echo.resemblance import Resemblance
from assistant.hearing.echo.residual import Frame, Residual
from assistant.hearing.echo.speex import HOP, TAPS
from assistant.hearing.echo.suppressor import Suppressor
from assistant.hearing.frames import RATE, Samples

_log = logging.getLogger(__name__)
_LEAD = 192  # samples of filter before the echo's strongest peak, which need not be its first
_MEASURE_EVERY = 8  # hops
_UNALIGNED = 24  # hops that may have passed before a new delay is noticed
_LONGEST_WAIT = RATE // 2  # for a reference that is late
_NO_ECHO = 2 * RATE  # of Raven's speech without an echo shows that there is none
# Standard deviations by which a sound matches the reference if it is Raven's. A child's vowel on
# Raven's own pitch can reach 14, so the bar is higher once the other test can be relied on.
_MATCHES, _MATCHES_WHEN_ALIGNED = 10.0, 18.0


class Canceller:
    """Positions count the microphone's samples. While Raven is silent, sound passes untouched."""

    def __init__(self) -> None:
        self.reference = Reference()
        self.cleaned = History()
        self.quality = Quality()
        # The latest position of each.
        self.last_voice = -math.inf  # sound that may be a player's
        self.last_near_voice = -math.inf  # a player's, over Raven's and over the background
        self.last_vowel = -math.inf  # of that voice
        self.last_speech = -math.inf  # Raven's own, as it arrives
        self.last_change = -math.inf  # of the echo's delay or shape
        self._heard = History()
        self._alignment = Alignment(self._heard, self.reference)
        self.filter = EchoFilter()
        self._residual = Residual()
        self._resemblance = Resemblance()
        self._suppressor: Suppressor | None = None  # None while sound passes untouched
        self._windows = np.zeros((3, 2 * HOP), np.float32)
        self._position = 0
        self._offset = 0  # to the reference's positions, by the times that the devices report
        self._spoken = 0  # samples of Raven's speech so far
        self._voiced = 0  # hops in a row

    @property
    def is_ready(self) -> bool:
        """Whether it has heard enough of Raven to tell a player's voice from the echo."""
        return self._residual.is_known if self._alignment.clock else self._spoken >= _NO_ECHO

    def clean(self, block: Samples, at: float) -> Samples:
        """Take a block that ends at time.monotonic() `at`, and give all that is now clean."""
        given = self.cleaned.end
        self._heard.append(block)
        self._offset = self.reference.position_at(at) - self._heard.end
        while self._heard.end - self._position >= HOP and not self._reference_is_late():
            self._position += HOP
            for hop in self._step(self._heard.read(self._position - HOP, HOP)):
                self.cleaned.append(hop)
        return self.cleaned.read(given, self.cleaned.end - given)

    def sounds_like_raven(self, start: int) -> bool:
        """Whether the voice heard since `start` has Raven's pitch and rhythm. This is quick."""
        return self._resemblance.is_alike(start)

    def was_echo(self, start: int) -> bool:
        """Whether the sound given since `start` was Raven's after all. If so, it learns anew."""
        start = max(start, self.cleaned.end - 3 * RATE)
        length = self.cleaned.end - start
        if length < 2 * HOP or not self._may_echo(start):
            return False
        found = self._alignment.find(self.cleaned.read(start, length), start, self._offset)
        bar = _MATCHES_WHEN_ALIGNED if self._residual.is_known else _MATCHES
        echo = found.strength > bar or self.sounds_like_raven(start)
        if echo:
            self.last_vowel = -math.inf
        if echo and start > self.last_change:
            self._residual.forget()  # the volume has changed, or something has moved
        return echo

    def heard_command(self, start: int) -> None:
        length = max(0, min(self.cleaned.end - start, 8 * RATE))
        spoiled = 0 if self._suppressor else length // (HOP * _MEASURE_EVERY) + 1
        self._residual.hear_command(self.cleaned.read(self.cleaned.end - length, length), spoiled)

    def _may_echo(self, position: int) -> bool:
        return position + self._offset - LATEST < self.reference.sound_end

    def _reference_is_late(self) -> bool:
        """It comes from another process, so it can arrive after its own echo."""
        clock, end = self._alignment.clock, self._position + HOP
        return bool(
            clock
            and self.reference.end <= self.reference.sound_end
            and 0 < clock.reference_at(end + HOP) - self.reference.end < _LONGEST_WAIT
            and self._heard.end - end < _LONGEST_WAIT
        )

    def _step(self, heard: Samples) -> list[Samples]:
        end, due = self._position, self._position // HOP % _MEASURE_EVERY == 0
        if due and self._may_echo(end):
            self._residual.update()
            if change := self._alignment.measure(end, self._offset):
                self._adapt(change)
        clock = self._alignment.clock
        rung_out = clock.reference_at(end) - 2 * TAPS if clock else end + self._offset + EARLIEST
        if rung_out < self.reference.sound_end:
            return self._cancel(heard)
        if due:
            self._residual.sample_room(self._heard.read(end - 2 * HOP, 2 * HOP))
        return self._let_through(heard)

    def _let_through(self, heard: Samples) -> list[Samples]:
        suppressor, self._suppressor, self.last_voice = self._suppressor, None, self._position
        return [*suppressor.release(), self._windows[1, HOP:], heard] if suppressor else [heard]

    def _cancel(self, heard: Samples) -> list[Samples]:
        if self._suppressor is None:
            self._suppressor, self.last_voice = Suppressor(), -math.inf
            self._windows = np.zeros_like(self._windows)
            self._residual.update()
        start, echoes = self._position - HOP, self._alignment.clock is not None
        if echoes:
            played = self._alignment.played(start + _LEAD, HOP)
            left = self.filter.cancel(heard, played)
        else:
            played, left = self.reference.read(start + self._offset, HOP), heard
        self._windows = np.concatenate([self._windows[:, HOP:], [heard, left, played]], axis=1)
        frame = self._residual.analyse(self._windows, echoes=echoes)
        self._resemblance.add(self._position, frame)
        if frame.raven_speaks:
            self.last_speech, self._spoken = self._position, self._spoken + HOP
            if echoes and self._residual.is_known:
                self.quality.add(frame)
        return self._suppressor.add(frame, voice=self._notice_voice(frame))

    def _notice_voice(self, frame: Frame) -> bool:
        unsure = not self.is_ready and self._position - self.last_speech < 8 * HOP
        self._voiced = self._voiced + 1 if frame.voice and not unsure else 0
        if self._voiced < 3:
            return False
        self.last_voice = self._position
        if frame.near:
            self.last_near_voice = self._position
            if has_pitch(frame.spectrum):
                self.last_vowel = self._position
        return True

    def _adapt(self, change: Change) -> None:
        _log.debug("The echo: %s", change.name.lower())
        if change is Change.JUMPED:
            self.filter.unlearn(_UNALIGNED)
        else:
            self.filter.reset()
            self._residual.forget()
        if change is Change.LOST:
            self.quality, self._spoken = Quality(), 0
            return
        self.last_change, self.last_vowel = self._position, -math.inf
        # Filter the last hops again, now that they are aligned.
        for start in range(self._position - (_UNALIGNED + 1) * HOP, self._position - HOP, HOP):
            played = self._alignment.played(start + _LEAD, HOP)
            self.filter.cancel(self._heard.read(start, HOP), played)
