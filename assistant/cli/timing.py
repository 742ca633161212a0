"""Times how long this machine takes to answer, with Raven's own voice as the player."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np
import soxr

from assistant.cli.matcher import open_matcher
from assistant.dialogue.conversation import Conversation
from assistant.dialogue.state import StartOptions
from assistant.hearing.frames import FRAME, RATE, Samples
from assistant.hearing.listener import Listener
from assistant.messages import Heard
from assistant.progress.games import library_in
from assistant.speaking import mixing
from assistant.speaking.voices import Voice

_MOVE, _FREE_SENTENCE = "Explore.", "I think that we should go and explore now."
_TRIALS = 3
_BEFORE, _AFTER = RATE // 2, 3 * RATE  # samples of a quiet room


def time_answers(listener: Listener, voice: Voice) -> list[float | None]:
    """Returns the median seconds to answer a move, and a free sentence. None if never taken."""
    with tempfile.TemporaryDirectory() as home:
        start = StartOptions("junior", new=True, heroes=["fighter"], dice="table", seed=1)
        with closing(Conversation(library_in(Path(home)), start, open_matcher())) as game:
            game.start()
            lines = (voice.render(line) for line in (_MOVE, _FREE_SENTENCE))
            times = [list(_trials(game, listener, line)) for line in lines if line is not None]
    return [statistics.median(each) if each else None for each in times]


def _trials(game: Conversation, listener: Listener, line: Samples) -> Iterator[float]:
    """Yields the seconds from the end of `line` until the move is saved and the reply composed."""
    speech = soxr.resample(line, mixing.RATE, RATE)
    sound = np.pad(speech, (_BEFORE, _AFTER))
    sound += np.random.default_rng(0).normal(0, 2e-4, len(sound))
    ends = (_BEFORE + len(np.trim_zeros(np.round(speech, 2), "b"))) / RATE
    for _ in range(_TRIALS):
        listener.forget()
        listener.expect(replace(game.expecting(), patience=None))
        now = 0.0  # as if the sound came from a microphone: work waits for it, and may fall behind
        for end in range(FRAME, len(sound), FRAME):
            began, events = perf_counter(), listener.feed(sound[end - FRAME : end])
            replies = [game.hear(each) for each in events if isinstance(each, Heard)]
            now = max(now, end / RATE) + perf_counter() - began
            if any(reply and reply.taken_as == "move" for reply in replies):
                yield now - ends
                game.answer("undo")
                break
