"""The spoken sound check. A player's answer is the proof that a speaker and a microphone work."""

import logging
from itertools import product

from assistant.audio import mixer
from assistant.audio.device_stream import DeviceStream
from assistant.dialogue.question import ServiceQuestion
from assistant.dialogue.services import ServiceReply
from assistant.game.moves import Command, Event, Refused
from assistant.hearing.capture.levels import LevelMeter, Levels
from assistant.hearing.capture_thread import CaptureThread
from assistant.language.commands import NO
from assistant.runtime import sound_advice
from assistant.runtime.devices import Devices

_log = logging.getLogger(__name__)
_ANSWERS = (*(Command.of("roll", number=number) for number in range(1, 11)), NO)
_PATIENCE = 10.0  # seconds for an answer
_MOST_PAIRS = 9
_MOST_ADJUSTMENTS = 2
_AFTER_CLIPPING = -6  # decibels

Pair = tuple[str, str]  # the keys of a speaker and a microphone


class SoundCheck:
    """Only the loop's thread may call."""

    def __init__(self, devices: Devices, output: DeviceStream, capture: CaptureThread) -> None:
        self._devices, self._output, self._capture = devices, output, capture
        self._input = capture.input
        self._before: Pair | None = None  # None unless a check is under way
        self._pairs: list[Pair] = []  # the one being tried, and those to come
        self._unanswered: dict[Pair, Levels] = {}
        self._adjustments = 0

    @property
    def is_possible(self) -> bool:
        return bool(self._output.device and self._input.device)

    def __call__(self, command: Command) -> ServiceReply:
        if not command.slots:
            return self._begin()
        if command.has("number"):
            return self._heard(command.number())
        if command.has("unanswered") and not self._adjustments:
            return self._try_next()
        # The players have gone on to something else, so the devices now in use will do.
        return ServiceReply([Event.of("sound_check_ended"), *self._end(checked=True)])

    def _begin(self) -> ServiceReply:
        output, microphone = self._output.stream, self._input.stream
        if not (output and microphone):
            raise Refused("no_service", "sound_check")
        self._before = self._before or self._preferred()
        speakers = [device.key for device in output.choices]
        # The one in use may have just heard "sound check".
        microphones = dict.fromkeys(d.key for d in (microphone.device, *microphone.choices))
        self._pairs = list(product(speakers, microphones))[:_MOST_PAIRS]
        if len(self._pairs) == 1:
            self._pairs *= 2  # so that a slow child is asked twice
        self._unanswered, self._adjustments = {}, 0
        return self._try(Event.of("sound_check_begins"))

    def _try(self, opening: Event) -> ServiceReply:
        self._use(self._pairs[0])
        for stream in (self._output, self._input):
            stream.set_level(stream.stored_level or mixer.USUAL_LEVEL[stream.kind])
        return self._ask(opening)

    def _ask(self, *events: Event) -> ServiceReply:
        self._capture.meter = LevelMeter()
        prompt, about = Event.of("ask_sound_number"), Command("sound_check")
        question = ServiceQuestion(prompt, about, _ANSWERS, patience=_PATIENCE)
        return ServiceReply(events, question)

    def _try_next(self) -> ServiceReply:
        tried = self._pairs.pop(0)
        self._unanswered[tried] = self._measure()
        if self._pairs:
            changes = "speaker" if self._pairs[0][0] != tried[0] else "microphone"
            variant = None if self._pairs[0] == tried else changes
            return self._try(Event.of("sound_check_again", variant))
        working = [pair for pair, got in self._unanswered.items() if sound_advice.hears_echo(got)]
        self._use(working[0] if working else next(iter(self._unanswered)))
        if not working and self._before:
            self._output.wanted.preferred, self._input.wanted.preferred = self._before
        why = sound_advice.why_no_answer(list(self._unanswered.values()))
        return ServiceReply([why, *self._end(checked=False)])

    def _heard(self, number: int) -> ServiceReply:
        levels, heard = self._measure(), Event.of("sound_heard", number=number)
        if self._adjustments < _MOST_ADJUSTMENTS and (changes := self._adjust(levels)):
            self._adjustments += 1
            return self._ask(heard, *changes)
        advice = sound_advice.advice(levels, hears_over_speech=self._capture.hears_over_speech)
        return ServiceReply([heard, *advice, *self._end(checked=True), Event.of("sound_checked")])

    def _adjust(self, levels: Levels) -> list[Event]:
        decibels = sound_advice.microphone_change(levels)
        if decibels and _change_level(self._input, decibels):
            return [Event.of("sound_adjusted", f"microphone_{'up' if decibels > 0 else 'down'}")]
        if levels.echo_clips and _change_level(self._output, _AFTER_CLIPPING):
            return [Event.of("sound_adjusted", "speaker_down")]
        return []

    def _measure(self) -> Levels:
        levels = self._capture.meter.levels() if self._capture.meter else Levels()
        _log.warning(
            f"Sound check of {' and '.join(map(repr, self._preferred()))}, in dBFS: noise "
            f"{levels.noise:.0f}, voice {levels.voice:.0f}, Raven's echo {levels.echo:.0f}, "
            f"and {levels.echo_left:.0f} after cancelling."
        )
        return levels

    def _preferred(self) -> Pair:
        return self._output.wanted.preferred, self._input.wanted.preferred

    def _use(self, pair: Pair) -> None:
        for stream, key in zip((self._output, self._input), pair, strict=True):
            stream.prefer(key)

    def _end(self, *, checked: bool) -> list[Event]:
        self._before, self._capture.meter = None, None
        return self._devices.save(sound_checked=checked)


def _change_level(stream: DeviceStream, decibels: float) -> bool:
    """False if it has no volume control, or that is already as far as it goes."""
    level = stream.stored_level
    changed = level and mixer.changed_by(level, decibels)
    return bool(changed and changed != level and stream.set_level(changed))
