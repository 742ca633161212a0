"""Vosk, asked for every likely transcript of an utterance and how well each fits the sound."""

import json
from typing import Any

import numpy as np

from assistant.builtin import read_words
from assistant.hearing.capture.utterance import Utterance
from assistant.hearing.frames import RATE, Samples
from assistant.hearing.recognizers.clipping import declipped, is_clipped
from assistant.hearing.recognizers.phrase_list import PhraseList
from assistant.hearing.recognizers.roles import GrammarHypothesis
from assistant.hearing.sentences import Sentences

_HYPOTHESES = 40
_DITHER = 12  # steps of 16-bit sound
_LEVEL, _LEEWAY = 0.3, 2.0  # the peak that Vosk hears best, and the factor it may be off by
_MOST_GAIN = 50
_LOOK_AHEAD = 0.3  # seconds that Vosk wants after a sound before it decodes it
_VOICE = 0.5  # the detector's chance of speech, above which a sound may set the gain
_WORTH_REDOING = 1.0  # seconds of voice; most of what is longer is talk


class VoskRecognizer:
    """Call `listen_for` before the first utterance."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._decoys = [word for word in read_words("decoys.txt") if self.knows(word)]
        self.decoding = self._streaming = False

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) > 0)

    def listen_for(self, sentences: Sentences) -> None:
        self._decoder = _Decoder(self._model, PhraseList(sentences, self._decoys))
        self.decoding = self._streaming = False

    def start(self, utterance: Utterance) -> None:
        """Decodes `utterance` from its beginning. One over talk waits for its pause."""
        self.stop()
        self.decoding = True
        self._streaming = utterance.background is None
        self.feed(utterance.sound())

    def feed(self, frame: Samples) -> None:
        if self._streaming:
            self._decoder.feed(frame)

    def words_so_far(self) -> str:
        return self._decoder.so_far() if self._streaming else ""

    def stop(self) -> None:
        if self._streaming:
            self._decoder.abandon()
        self.decoding = self._streaming = False

    def hypotheses(self, utterance: Utterance) -> list[GrammarHypothesis] | None:
        """Its result, or None if it was not decoding."""
        if not self.decoding:
            return None
        self.decoding = self._streaming = False
        if utterance.background is not None:
            speech = declipped(utterance.without_background())
            self._decoder.level_for(speech)
            self._decoder.feed(speech)
            return self._decoder.finish(np.zeros(1, np.float32))
        sound = utterance.sound()
        hypotheses = self._decoder.finish(utterance.room_tone())
        # A shout, or a voice much louder or softer than the last, is put right and decoded again.
        mislevelled = utterance.surest > _VOICE and self._decoder.level_for(sound)
        if (mislevelled or is_clipped(sound)) and utterance.seconds < _WORTH_REDOING:
            self._decoder.feed(declipped(sound))
            hypotheses = self._decoder.finish(utterance.room_tone())
        return hypotheses


class _Decoder:
    """One recogniser for a whole game, because what it learns of the room is worth keeping."""

    def __init__(self, model: Any, phrases: PhraseList) -> None:
        import vosk

        self._phrases = phrases
        self._vosk = vosk.KaldiRecognizer(model, RATE, phrases.as_json())
        self._vosk.SetMaxAlternatives(_HYPOTHESES)
        self._vosk.SetWords(True)
        self._fed = 0
        self._gain = 1.0
        self._dither = np.random.default_rng(0)

    def feed(self, samples: Samples) -> None:
        # Dead silence derails Vosk. Its own dither would make two runs on one recording differ.
        pcm = samples * self._gain * 32767 + self._dither.normal(0, _DITHER, len(samples))
        self._vosk.AcceptWaveform(pcm.clip(-32768, 32767).round().astype(np.int16).tobytes())
        self._fed += len(samples)

    def level_for(self, speech: Samples) -> bool:
        """Suit the gain to this voice. True if it was so far off that `speech` was misheard."""
        gain = _LEVEL / max(float(np.abs(speech).max()), _LEVEL / _MOST_GAIN)
        was, self._gain = self._gain, gain
        return not 1 / _LEEWAY < gain / was < _LEEWAY

    def so_far(self) -> str:
        """The likeliest words, all but the last few tenths of a second."""
        return str(json.loads(self._vosk.PartialResult()).get("partial", ""))

    def abandon(self) -> None:
        self.feed(np.zeros(round(_LOOK_AHEAD * RATE), np.float32))
        self._vosk.Reset()

    def finish(self, room_tone: Samples) -> list[GrammarHypothesis]:
        """End the utterance. `FinalResult` would need no padding, but forgets the room."""
        now = self._fed / RATE
        self.feed(np.resize(np.r_[room_tone, room_tone[::-1]], round(_LOOK_AHEAD * RATE)))
        hypotheses: dict[str, GrammarHypothesis] = {}
        for found in json.loads(self._vosk.Result()).get("alternatives", []):
            words = " ".join(found["text"].split())
            ended = max((word["end"] for word in found.get("result", [])), default=0)
            fit = found["confidence"] - self._phrases.prior_score(words)
            hypotheses.setdefault(words, GrammarHypothesis(words, fit, max(0.0, now - ended)))
        return list(hypotheses.values())
