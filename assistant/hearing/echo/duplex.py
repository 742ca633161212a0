"""Listening while Raven speaks: what the listener hears through the canceller, and what counts."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.hearing.echo.canceller import Canceller
from assistant.hearing.frames import RATE, Samples
from assistant.hearing.listener import Listener
from assistant.messages import Expecting, Heard, Quiet

_log = logging.getLogger(__name__)  # only tests read it, for it holds what was heard

# All in samples.
_LEAD_IN = RATE // 4  # by which a voice may begin before the listener notices it
_JUST_NOW = RATE // 4
_OVER = 2 * RATE  # without a near voice ends an interruption, though a television is on
_LONGEST = 4 * RATE  # an interruption that goes on longer is talk
_SETTLING = RATE  # for which more echo leaks after its delay has jumped
# So early in a reply, a voice is the end of the last command or somebody repeating it.
_TOO_SOON, _REPEATED = round(0.4 * RATE), round(1.5 * RATE)


@dataclass(frozen=True)
class Interruption:
    """A voice has begun over Raven's. Its end is told after its words."""

    ended: bool = False


@dataclass(frozen=True)
class PoorCancelling:
    """Raven's voice cannot be removed well enough, so players must wait their turn. Told once."""

    library_missing: bool = False


Notice = Heard | Quiet | Interruption | PoorCancelling


class Duplex:
    def __init__(self, listener: Listener) -> None:
        self.canceller = Canceller()
        self._listener = listener
        self._reply_began = -math.inf  # while a reply is being spoken
        self._urgent: frozenset[str] = frozenset()
        self._last_sentence: str | None = None
        self._answered: str | None = None  # the spoken command that this reply is to
        self._interrupted = False
        self._interrupted_at = 0
        self._changed = -math.inf
        self._gap = -math.inf
        self._told_poor = False

    @property
    def hears_over_speech(self) -> bool:
        return self.canceller.is_ready and not self.canceller.quality.is_poor

    def begin_reply(self, expecting: Expecting, urgent: frozenset[str]) -> None:
        """Raven begins to speak. The `urgent` commands count even if the cancelling is poor."""
        _log.debug("A reply begins")
        self._listener.forget()
        self._listener.expect(expecting)
        self._reply_began, self._urgent = self.canceller.cleaned.end, urgent
        self._answered, self._last_sentence = self._last_sentence, None
        self._interrupted = False

    def end_reply(self, expecting: Expecting) -> None:
        _log.debug("The reply ends")
        self._listener.expect(expecting)
        self._reply_began = -math.inf

    def forget(self) -> None:
        self._listener.forget()

    def note_gap(self) -> None:
        """Notes that sound was lost just now. What is left of a sentence may pass for another."""
        _log.debug("A gap in the microphone's sound")
        self._gap = self.canceller.cleaned.end

    def feed(self, block: Samples, at: float) -> Iterator[Notice]:
        """Take a block from the microphone that ends at time.monotonic() `at`."""
        canceller = self.canceller
        sound = canceller.clean(block, at)
        if canceller.last_change != self._changed:
            self._changed = canceller.last_change
            self._listener.forget()  # the echo has got through for a moment
        if not self._interrupted:
            yield from self._follow_voice()  # before the recognisers take their time
        was_in_speech, results = self._listener.in_speech, self._listener.feed(sound)
        if self._listener.in_speech != was_in_speech:
            _log.debug("A voice %s", "ends" if was_in_speech else "begins")
        for heard in results:
            if isinstance(heard, Quiet) or heard.too_loud:
                yield heard
            elif self._counts(heard):
                self._last_sentence = heard.sentence or self._last_sentence
                yield heard
                if heard.completeness != "talk":
                    canceller.heard_command(self._began(heard) - _LEAD_IN)
        yield from self._follow_voice()
        if canceller.quality.is_poor and not self._told_poor:
            self._told_poor = True
            yield PoorCancelling(library_missing=not canceller.filter.is_installed)

    def _began(self, heard: Heard) -> int:
        return self.canceller.cleaned.end - round((self._listener.clock - heard.began) * RATE)

    def _counts(self, heard: Heard) -> bool:
        objection = self._objection(heard)
        verdict = f"dropped, as {objection}" if objection else heard.completeness
        _log.debug("Heard %r, %s: %s", heard.words, verdict, heard.transcripts)
        return objection is None

    def _objection(self, heard: Heard) -> str | None:
        """Why the utterance does not count, or None if it does."""
        canceller, began = self.canceller, self._began(heard)
        if began - _LEAD_IN < self._gap:
            return "some of its sound was lost"
        repeats = heard.sentence is not None and heard.sentence == self._answered
        if began - self._reply_began < (_REPEATED if repeats else _TOO_SOON):
            return "it came too early in the reply"
        over_speech = canceller.last_speech > began + _JUST_NOW
        trusted = self.hears_over_speech and began - canceller.last_change > _SETTLING
        if over_speech and not trusted and heard.sentence not in self._urgent:
            return "Raven was speaking, and could not yet remove its voice"
        # Of a television, only scraps get through while Raven speaks, and they pass for lone words.
        voice = canceller.last_near_voice if over_speech else canceller.last_voice
        if voice < began - _LEAD_IN:
            return "it did not stand out from Raven's voice"
        return "it was Raven's echo" if canceller.was_echo(began - _LEAD_IN) else None

    def _follow_voice(self) -> Iterator[Interruption]:
        if self._interrupted != (interrupted := self._is_interrupted()):
            self._interrupted, self._interrupted_at = interrupted, self.canceller.cleaned.end
            yield Interruption(ended=not interrupted)

    def _is_interrupted(self) -> bool:
        canceller, now = self.canceller, self.canceller.cleaned.end
        # A vowel shows a voice sooner than the listener's detector does.
        if not self._listener.in_speech and now - canceller.last_vowel > _JUST_NOW:
            return False
        if self._interrupted:
            return now - canceller.last_near_voice < _OVER and now - self._interrupted_at < _LONGEST
        begins = (
            now - canceller.last_near_voice < _JUST_NOW
            and _TOO_SOON < now - self._reply_began < math.inf
            and self.hears_over_speech
            and now - canceller.last_change > _SETTLING
            and not canceller.sounds_like_raven(now - 2 * _JUST_NOW)
        )
        if begins and canceller.was_echo(now - 2 * _JUST_NOW):
            self._listener.forget()
            return False
        return begins
