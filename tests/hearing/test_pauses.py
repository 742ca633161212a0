"""Transcribing during the pause after a sentence saves time, and changes no result."""

import pytest

from assistant.hearing import listener as listening
from tests.support.hearing import decisions, framed, new_listener
from tests.support.players import speak

pytestmark = pytest.mark.slow


def results_and_lead(d20, sound):
    """Returns what was heard, and how long before that the last transcription began."""
    listener, began = new_listener(), []
    transcribe = listener._free.transcribe
    listener._free.transcribe = lambda *given: began.append(listener.clock) or transcribe(*given)
    heard = decisions(listener, d20, sound)
    return heard, heard[-1].at - began[-1]


@pytest.mark.parametrize(("more", "saved"), [("", 0.2), ("and where is the cat", 0)])
def test_a_fluent_sentence_is_transcribed_before_its_pause_is_over(monkeypatch, d20, more, saved):
    parts = [
        speak("where did the blue dice go", "rms"),
        *([0.2, speak(more, "rms")] if more else []),
    ]
    ahead, lead = results_and_lead(d20, framed(*parts))
    monkeypatch.setattr(listening, "_BRIEF", 0)
    afterwards, usual_lead = results_and_lead(d20, framed(*parts))
    assert (len(ahead), ahead) == (1, afterwards)
    assert lead - usual_lead == pytest.approx(saved, abs=0.07)
