"""Runs the recognisers on the fitting clips, and keeps what they made of each pause."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from assistant.cli.matcher import open_matcher
from assistant.cli.moonshine import adapt
from assistant.hearing.frames import FRAME, RATE, Samples
from assistant.hearing.listener import Listener
from assistant.hearing.recognizers.recognizers import Recognizers
from assistant.hearing.scoring.evidence import Evidence
from assistant.hearing.scoring.scorer import Scorer
from assistant.hearing.sentences import Sentences
from assistant.models import places
from tests.support.hearing import awaiting_a_d20
from tests.support.players import model_folder
from training.cache import cached
from training.listener.clips import Clip, all_clips, fitting_rooms
from training.listener.rooms import LEAD

_INDEXED = {}
_LONGEST_PART = 1.2  # seconds of voice; a longer start of a sentence is not given to Moonshine


@dataclass
class Pause:
    """One moment at which the listener could decide. Times are from the end of the clip's voice."""

    evidence: Evidence
    speech: Samples
    began: float
    at: float
    lasted: float  # infinite if the utterance ended here


@dataclass
class Example:
    clip: Clip
    scorer: Scorer
    seconds: float  # of the clip's own sound
    pauses: list[Pause]


class _Recorder(Listener):
    """Vosk alone, never acting, so that it meets every pause that any decision could."""

    def record(self, sound, ends):
        self._stops_early = True  # as if Moonshine were there
        self._pauses, self._zero = [], self.clock + ends
        for frame in sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME):
            self.feed(frame)
        self.finish()
        return self._pauses

    def _examine(self, utterance):
        super()._examine(utterance)
        if self._evidence.grammar is not None:
            self._scored = self._scorer.as_talk(
                self._evidence, self._scorer.results(self._evidence)
            )
        times = utterance.began - self._zero, self.clock - self._zero
        self._pauses.append(Pause(self._evidence, utterance.speech(), *times, utterance.pause))

    def _follow(self, utterance, frame):
        if self._evidence and utterance.pause:
            self._pauses[-1].lasted = utterance.pause
        return super()._follow(utterance, frame)

    def _end(self, utterance):
        if self._evidence:
            self._pauses[-1].lasted = math.inf
        return super()._end(utterance)


def load_examples(corpus, size):
    clips = cached("clips", partial(all_clips, corpus))
    found = cached("vosk", partial(_with_vosk, clips))
    found = cached(size, partial(_with_moonshine, clips, found, size))
    return [Example(clip, scorer_of(clip), *each) for clip, each in zip(clips, found, strict=True)]


def scorer_of(clip):
    expecting = clip.expecting
    if id(expecting.sentences) not in _INDEXED:
        sentences = Sentences(expecting.sentences, expecting.wake, lambda word: True)
        _INDEXED[id(expecting.sentences)] = sentences
    return Scorer(_INDEXED[id(expecting.sentences)], expecting)


def _with_vosk(clips):
    rooms, listener = fitting_rooms(), _Recorder(model_folder())
    for number, clip in enumerate(clips):
        speech = clip.load()
        energy = np.convolve(speech**2, np.ones(160), "same")
        seconds = float(np.flatnonzero(energy > energy.max() / 100)[-1] / RATE)
        sound = rooms.carry(speech, clip.room, np.random.default_rng(number))
        listener.forget()
        listener.expect(clip.expecting)
        yield seconds, listener.record(sound, LEAD[clip.room] + seconds)


def _with_moonshine(clips, found, size):
    adapt(size)
    recognizer = Recognizers(None, places.moonshine_folder(size)).free
    bias = awaiting_a_d20(open_matcher()).bias
    for clip, (seconds, pauses) in zip(clips, found, strict=True):
        for pause in filter(_needs_moonshine, pauses):
            scorer = Scorer(scorer_of(clip).sentences, replace(clip.expecting, bias=bias))
            phrases = scorer.phrases(pause.evidence)
            free = recognizer.transcribe(pause.speech, phrases, scorer.bias(pause.evidence))
            pause.evidence = replace(pause.evidence, free=free)
        yield seconds, pauses


def _needs_moonshine(pause):
    seconds = pause.evidence.acoustics.seconds
    return seconds > 0.05 and (pause.lasted == math.inf or seconds < _LONGEST_PART)
