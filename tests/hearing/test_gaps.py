"""Which losses of sound spoil the sentence that they fall in."""

from unittest.mock import Mock

import numpy as np
import pytest

from assistant.hearing import capture_thread
from assistant.hearing.frames import RATE


@pytest.mark.parametrize(("lost", "spoils"), [(0.05, False), (2.0, True)])
def test_only_a_gap_as_long_as_a_word_spoils_a_sentence(monkeypatch, lost, spoils):
    microphone = Mock()
    monkeypatch.setattr(capture_thread, "Microphone", microphone)
    monkeypatch.setattr(capture_thread, "Duplex", lambda _: None)
    capture = capture_thread.CaptureThread(None, None, None, True)
    _, hear, _, _, lose = microphone.call_args.args
    block = np.zeros(RATE // 10, np.float32)
    hear(block, 10.0)
    lose()
    hear(block, 10.1 + lost)
    gaps = [capture._chores.get().keywords["after_gap"] for _ in range(2)]
    assert gaps == [False, spoils]
