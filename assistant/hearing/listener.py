"""From samples to utterances, each with its scored transcripts."""

import math
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from assistant.hearing.capture.segmenter import Segmenter
from assistant.hearing.capture.utterance import Utterance
from assistant.hearing.frames import FRAME, RATE, Samples
from assistant.hearing.recognizers.recognizers import Recognizers
from assistant.hearing.scoring import waits
from assistant.hearing.scoring.evidence import Acoustics, Evidence
from assistant.hearing.scoring.scorer import Scored, Scorer
from assistant.hearing.sentences import Sentences
from assistant.hearing.timeout import Timeout
from assistant.memory import release_free_memory
from assistant.messages import Expecting, Heard, Quiet

_PAUSE = 0.15  # seconds of silence after which the words so far are scored
_AHEAD = 0.3  # seconds of silence after which a brief, fluent sentence is transcribed in advance
_BRIEF, _FLUENT = 2.2, 0.25  # seconds of voice; the longest pause within it
_LONGEST_COMMAND = 3.5  # seconds of voice, after which it is no sentence of the grammar
_LONG_WORD, _CHECK_EVERY = 1.0, 6 * FRAME  # after which, and how often, its words are looked at
_AMID = 1.5  # seconds after table talk in which a command is doubted


class Listener:
    """Its clock is the sound that it has been fed, so a recording is heard as a microphone is."""

    def __init__(self, vosk: Path | None, moonshine: Path | None = None) -> None:
        """Takes the folders of the two models. One is enough."""
        recognizers = Recognizers(vosk, moonshine)
        self._grammar = recognizers.grammar
        self._free = recognizers.free
        self.missing = recognizers.missing  # the model that it does without
        self.faults = recognizers.faults  # and why
        self._stops_early = self._free is not None
        self._segmenter = Segmenter()
        self._samples = 0
        self._spare: Samples = np.zeros(0, np.float32)
        # The utterance so far. It has evidence only during a pause.
        self._evidence: Evidence | None = None
        self._scored = Scored()
        self._ahead: tuple[Evidence | None, Scored] | None = None  # the same, once transcribed
        self._talked = -math.inf  # when table talk was last heard
        self._talk = 0  # and how many words of it, since the last long silence
        self._told_too_loud = False
        nothing = Expecting({}, frozenset(), frozenset(), "")
        self._learn(nothing)
        self.expect(nothing)

    @property
    def clock(self) -> float:
        return (self._samples + len(self._spare)) / RATE

    @property
    def in_speech(self) -> bool:
        return self._segmenter.utterance is not None

    def unknown_words(self, words: Iterable[str]) -> set[str]:
        return {word for word in words if not self._knows(word)}

    def expect(self, expecting: Expecting) -> None:
        if expecting.sentences is not self._sentences.given:
            self.forget()
            self._learn(expecting)
        self._scorer = Scorer(self._sentences, expecting)
        self._timeout = Timeout(expecting, self.clock)
        self._ahead = None
        self._talk = 0

    def feed(self, samples: Samples) -> list[Heard | Quiet]:
        samples = np.concatenate([self._spare, samples], dtype=np.float32)
        whole = len(samples) // FRAME * FRAME
        self._spare = samples[:0]
        events = [e for frame in samples[:whole].reshape(-1, FRAME) for e in self._step(frame)]
        self._spare = samples[whole:]
        return events

    def finish(self) -> list[Heard | Quiet]:
        """Ends the utterance under way, as the sound has ended."""
        if not (utterance := self._segmenter.utterance):
            return []
        if not (self._evidence or utterance.too_long or utterance.ignored):
            self._examine(utterance)
        if not self._scored.heard.sentence:
            self._transcribe(utterance)
        return self._end(utterance)

    def forget(self) -> None:
        """Drops whatever is half heard."""
        self._leave_grammar()
        self._segmenter.reset()

    def start_afresh(self, expecting: Expecting) -> None:
        """Also drops what it has learnt of the room, so that no earlier sound changes a result."""
        self._segmenter = Segmenter()
        self._spare = self._spare[:0]
        self.forget()
        self._learn(expecting)
        self.expect(expecting)

    def _knows(self, word: str) -> bool:
        return not self._grammar or self._grammar.knows(word)

    def _learn(self, expecting: Expecting) -> None:
        self._sentences = Sentences(expecting.sentences, expecting.wake, self._knows)
        if self._grammar:
            self._grammar.listen_for(self._sentences)

    def _step(self, frame: Samples) -> list[Heard | Quiet]:
        self._samples += FRAME
        begun = self._segmenter.add(frame, self.clock)
        utterance = self._segmenter.utterance
        if self._segmenter.hears_voice:
            self._timeout.hear_voice(self.clock)
        if begun:
            self._begin(begun)
        elif utterance and self._follow(utterance, frame):
            return self._end(utterance)
        elif not utterance or utterance.too_long or utterance.ignored:
            return self._between_commands()
        return []

    def _begin(self, utterance: Utterance) -> None:
        self._evidence = None
        self._scored = Scored()
        if utterance.background is not None or self.clock > self._talked + _AMID:
            self._talk = 0
        if self._grammar and not utterance.ignored:
            self._grammar.start(utterance)

    def _follow(self, utterance: Utterance, frame: Samples) -> bool:
        """True once the utterance has ended."""
        if utterance.too_long or utterance.ignored:
            self._leave_grammar()
            return utterance.pause >= waits.SENTENCE
        if self._evidence is None:
            if self._grammar:
                self._grammar.feed(frame)
            if utterance.pause >= _PAUSE:
                self._examine(utterance)
            elif self._beyond_grammar(utterance):
                self._leave_grammar()
        elif not utterance.pause:
            self._evidence = None
            if self._grammar and self._scored.hopeful:
                self._grammar.start(utterance)
        if utterance.pause < _AHEAD:
            self._ahead = None
        elif not self._scored.heard.sentence:
            self._transcribe_in_pause(utterance)
        return self._evidence is not None and utterance.pause >= self._scored.pause

    def _transcribe_in_pause(self, utterance: Utterance) -> None:
        """The result counts only after a sentence's pause, but that wait can hide the work."""
        waiting = self._evidence, self._scored
        if utterance.pause >= waits.SENTENCE:
            self._evidence, self._scored = self._ahead or waiting
            self._ahead = None
            self._transcribe(utterance)
        elif self._ahead is None and utterance.seconds < _BRIEF and utterance.halt < _FLUENT:
            self._transcribe(utterance)
            self._ahead = self._evidence, self._scored
            self._evidence, self._scored = waiting

    def _beyond_grammar(self, utterance: Utterance) -> bool:
        """Whether to stop decoding. Talk is slow to decode, and will be transcribed anyway."""
        if not (self._grammar and self._grammar.decoding):
            return False
        if utterance.seconds > _LONGEST_COMMAND:
            return True
        if utterance.seconds < _LONG_WORD or self._samples % _CHECK_EVERY or not self._stops_early:
            return False
        words = self._grammar.words_so_far()
        return " " in words and not self._sentences.could_begin(words)

    def _leave_grammar(self) -> None:
        """Stops decoding the utterance, and keeps only its words so far."""
        words = self._scored.heard.words
        if self._grammar:
            words = self._grammar.words_so_far() or words
            self._grammar.stop()
        self._evidence = None
        self._scored = Scored(Heard(words, self.clock), hopeful=False)

    def _examine(self, utterance: Utterance) -> None:
        hypotheses = self._grammar.hypotheses(utterance) if self._grammar else None
        if self._grammar and hypotheses is None:
            self._leave_grammar()
        self._evidence = Evidence(Acoustics.of(utterance, self._talk), hypotheses)
        if hypotheses is not None or not self._grammar:
            self._scored = self._scorer.score(self._evidence)
        if self._scored.in_doubt:
            self._transcribe(utterance)

    def _transcribe(self, utterance: Utterance) -> None:
        """Adds the free recogniser's result to the evidence, if that is worth its time."""
        evidence, scorer = self._evidence, self._scorer
        if not (evidence and self._free) or evidence.free is not None:
            return
        if not scorer.worth_transcribing(evidence, self._scored, alone=not self._grammar):
            return
        speech, phrases = utterance.speech(), scorer.phrases(evidence)
        free = self._free.transcribe(speech, phrases, scorer.bias(evidence))
        self._evidence = replace(evidence, free=free)
        self._scored = scorer.score(self._evidence)

    def _end(self, utterance: Utterance) -> list[Heard | Quiet]:
        heard = self._scored.heard
        self._segmenter.end(had_words=bool(heard.words))
        if not heard.words:
            return []
        if not heard.sentence or (self._evidence and self._evidence.free):
            release_free_memory()  # before Piper needs its own for the reply
        if heard.sentence:
            self._segmenter.background.heard_player(utterance.level)
        elif heard.completeness == "talk" and not (heard.like_an_answer or heard.addressed):
            self._talked = self.clock
            self._talk += len(self._sentences.without_fillers(heard.words)[0].split())
        return [replace(heard, at=self.clock, began=utterance.began)]

    def _between_commands(self) -> list[Heard | Quiet]:
        if self._timeout.runs_out(self.clock):
            return [Quiet(self.clock)]
        awake = self._scorer.expecting.attention == "awake"
        if awake and not self._told_too_loud and self._segmenter.background.too_loud():
            self._told_too_loud = True
            return [Heard("", self.clock, too_loud=True, began=self.clock)]
        return []
