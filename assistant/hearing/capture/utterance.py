"""One stretch of speech, pauses included, until Raven has decided what it was."""

from collections.abc import Iterable

import numpy as np

from assistant.hearing.capture.background import ATTACK, TREBLE, WHOLE, Levels, levels_of
from assistant.hearing.frames import FRAME, FRAME_SECONDS, Samples, frames_in

STARTS, GOES_ON = 0.15, 0.3  # the detector's chance of speech
_FADED = 20  # decibels under the loudest frame. The detector alone hangs on in a ringing room.
# Over background talk, a frame must be this far above the talk, and this near the loudest.
_ABOVE_TALK, _FADED_IN_TALK = 2, 17
_LONGEST = frames_in(9)  # nothing meant for Raven takes longer
_TONE = 3  # frames
_BEFORE, _AFTER = frames_in(0.2), frames_in(0.16)  # kept round the voice


class Utterance:
    def __init__(self, lead_in: Iterable[Samples], began: float, background: Levels | None) -> None:
        """`background` is the level of the talk that this voice rose out of, if it did."""
        self.began = began
        self.background = background
        self.ignored = False  # it is known to be the background
        self.surest = 0.0  # the detector's highest chance of speech
        self.seconds = 0.0  # of voice
        self.halt = 0.0  # seconds of the longest pause that the voice went on after
        self._frames = list(lead_in)
        self._levels = [levels_of(frame) for frame in self._frames]
        self._noticed = self._last_voiced = len(self._frames) - 1
        self._loudest = self._levels[-1]
        self._silent = 0

    @property
    def pause(self) -> float:
        """Seconds since the voice was last heard."""
        return self._silent * FRAME_SECONDS

    @property
    def too_long(self) -> bool:
        return len(self._frames) >= _LONGEST

    @property
    def level(self) -> float:
        return float(self._loudest[WHOLE])

    @property
    def signal_to_noise(self) -> float:
        """Decibels from its quieter frames to its loudest."""
        return self.level - float(np.percentile([each[WHOLE] for each in self._levels], 20))

    def add(self, frame: Samples, levels: Levels, chance: float) -> None:
        self.surest = max(self.surest, chance)
        if chance > GOES_ON:
            self._loudest = np.maximum(self._loudest, levels)
        voiced = chance > GOES_ON and self._loud_enough(levels)
        self.halt = max(self.halt, self.pause * voiced)
        self._silent = 0 if voiced else self._silent + 1
        self.seconds += FRAME_SECONDS * voiced
        if not self.too_long:
            self._last_voiced = len(self._frames) if voiced else self._last_voiced
            self._frames.append(frame)
            self._levels.append(levels)

    def earlier_peaks(self) -> Levels:
        """The loudest that it had been before its newest frames."""
        return np.asarray(np.max(self._levels[:-ATTACK], axis=0))

    def sound(self) -> Samples:
        return np.concatenate(self._frames)

    def speech(self) -> Samples:
        """The sound without the silence at its ends."""
        start = self._noticed
        while start and self._loud_enough(self._levels[start - 1]):
            start -= 1
        end = self._last_voiced + 1 + _AFTER
        return np.concatenate(self._frames[max(0, start - _BEFORE) : end])

    def without_background(self) -> Samples:
        """The speech, faded in and out, so that words of the talk round it are not heard."""
        speech = self.speech()
        rising, falling = (
            np.arange(len(speech)) / (frames * FRAME) for frames in (_BEFORE, _AFTER)
        )
        faded = speech * np.minimum(np.minimum(rising, falling[::-1]), 1) ** 2
        return np.pad(faded, (_BEFORE * FRAME, 0)).astype(np.float32)

    def room_tone(self) -> Samples:
        """Its quietest moment."""
        levels = np.convolve([each[TREBLE] for each in self._levels], np.ones(_TONE))
        end = _TONE + int(np.argmin(levels[_TONE - 1 : max(_TONE, len(self._frames))]))
        return np.concatenate(self._frames[end - _TONE : end])

    def _loud_enough(self, levels: Levels) -> bool:
        if self.background is None:
            return bool(levels[TREBLE] > self._loudest[TREBLE] - _FADED)
        floor = np.maximum(self.background + _ABOVE_TALK, self._loudest - _FADED_IN_TALK)
        return bool((levels > floor).any())
