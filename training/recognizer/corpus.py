"""Recorded people to train on, cut into words, phrases and short sentences."""

import csv
from dataclasses import dataclass

import numpy as np
import soundfile
from pocketsphinx import Decoder

from assistant.hearing.frames import RATE, Samples
from assistant.language.numbers import number_words

OLDEST_CHILD = 15
_NUMBERS = {number_words(number) for number in range(21)}
_STEP = RATE // 100  # samples in one of the aligner's frames
_SHORTEST, _LONGEST = 0.22, 3.2  # seconds; a shorter cut is seldom a whole word
_MARGIN, _FADE = 3, 120  # frames kept beside a cut, and samples faded


@dataclass(frozen=True)
class Speech:
    group: str
    speaker: str
    words: str
    recording: Samples  # shared by all its cuts
    span: slice

    @property
    def sound(self):
        """Without a click at either end."""
        cut = self.recording[self.span]
        edge = np.minimum(np.arange(len(cut)), np.arange(len(cut))[::-1]) / _FADE
        return (cut * np.minimum(edge, 1)).astype(np.float32)


def cut_corpus(folder):
    """Yields every word of the corpus alone, and every longer run of words that is short enough."""
    aligner = Decoder(lm=None, loglevel="FATAL", bestpath=False)
    with (folder / "corpus.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        sound = soundfile.read(folder / row["file"], dtype="float32")[0]
        words, who = row["words"].split(), _who(row)
        times = _align(aligner, sound, words)
        for first in range(len(times)):
            for last in range(first, len(times)):
                start, end = times[first][0], times[last][1]
                if _SHORTEST <= (end - start) * _STEP / RATE <= _LONGEST:
                    run = words[first : last + 1]
                    yield Speech(
                        group=f"{who}_{_kind(run)}",
                        speaker=row["speaker"],
                        words=" ".join(run),
                        recording=sound,
                        span=slice(max(0, start - _MARGIN) * _STEP, (end + _MARGIN) * _STEP),
                    )


def _who(row):
    if not row["age"]:
        return "native"
    return "child" if int(row["age"]) <= OLDEST_CHILD else "adult"


def _kind(words):
    if len(words) == 1:
        return "number" if words[0] in _NUMBERS else "word"
    return "phrase" if len(words) < 4 else "sentence"


def _align(aligner, sound, words):
    """Returns each word's first and last frame, or nothing if they cannot all be found."""
    if not all(aligner.lookup_word(word) for word in words):
        return []
    aligner.set_align_text(" ".join(words))
    aligner.start_utt()
    aligner.process_raw((sound.clip(-1, 1) * 32767).astype(np.int16).tobytes(), full_utt=True)
    aligner.end_utt()
    found = [each for each in aligner.seg() or [] if each.word.partition("(")[0] in words]
    return [(e.start_frame, e.end_frame + 1) for e in found] if len(found) == len(words) else []
