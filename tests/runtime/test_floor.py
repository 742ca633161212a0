"""Interruptions through the real loop and speaker, with a sink whose time the test advances."""

import threading
from collections import deque
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.hearing.echo.duplex import Interruption, PoorCancelling
from assistant.messages import Heard, sentences
from assistant.runtime import floor
from assistant.runtime.inbox import Leave
from assistant.runtime.loop import Loop
from assistant.speaking.speaker import Speaker
from tests.support.play import say, spoken_as, start_game
from tests.support.pulse import eventually


class Sink:
    live = False

    def __init__(self):
        self.lowered = False
        self.waiting = deque()

    def then(self, done):
        self.waiting.append(done)

    def set_lowered(self, lowered):
        self.lowered = lowered

    def stop(self):
        self.lowered = False

    def ready(self):
        return True

    def play(self, samples):
        pass

    close = ready


class Table:
    """A duel in which Raven is saying a reply of several sentences."""

    def __init__(self, conversation, speaker, sink):
        self.replies, self.said, self.expected, self.sink = [], [], [], sink
        capture = SimpleNamespace(
            begin_reply=lambda _, expecting, __: self.expected.append(expecting),
            end_reply=self.expected.append,
        )
        speak = speaker.say
        speaker.say = lambda parts, done: self.said.append(parts) or speak(parts, done)
        self.loop = Loop(conversation, [self.replies.append], speaker=speaker, capture=capture)
        self.thread = threading.Thread(target=self.loop.run, daemon=True)

    def notice(self, *items):
        """Returns once the loop has dealt with them."""
        for item in items:
            self.loop.notice(item, self.replies[-1].number)
        self.loop.inbox.hand_over(Heard("", 0))

    def hear_sentence(self):
        eventually(lambda: self.sink.waiting, "a sentence").popleft()()

    def hear_all(self):
        def has_ended():
            while self.sink.waiting:
                self.hear_sentence()
            return self.loop.floor.state == "listening" and not self.loop.speaker._unsaid

        eventually(has_ended, "the reply to end")


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(floor, "_BRIEF", 0)
    conversation, _ = start_game(tmp_path, "horrified", "fighter", dice="table")
    first = say(conversation, "fight")
    monkeypatch.setattr(conversation, "start", lambda **_: first)
    monkeypatch.setattr(conversation, "likely_sentences", list)
    hum = np.full(100, 0.1, np.float32)
    voice, sink = SimpleNamespace(name="hum", render=lambda *_: hum, close=list), Sink()
    with closing(Speaker(voice, sink, tmp_path / "cache")) as speaker:
        table = Table(conversation, speaker, sink)
        table.thread.start()
        eventually(lambda: table.expected, "the first reply")
        table.hear_all()
        table.notice(spoken_as("one"))
        yield table
        table.loop.floor.stop()
        table.hear_all()
        table.loop.inbox.post(Leave())
        table.thread.join()


def test_no_timeout_runs_until_raven_has_finished(table):
    assert table.expected[-1].patience is None
    table.hear_all()
    assert table.expected[-1].patience


def test_after_talk_raven_goes_on_from_the_start_of_the_sentence(table):
    reply = table.replies[-1]
    table.hear_sentence()
    table.notice(Interruption())
    assert table.sink.lowered
    table.hear_sentence()
    table.notice(Heard("pass the crisps", 0, like_an_answer=True), Interruption(ended=True))
    assert not table.sink.lowered
    assert sentences(table.said[-1])[:-1] == sentences(reply.speech)[1:]
    table.hear_all()
    assert table.replies[-1] is reply


def test_a_brief_noise_restarts_nothing(table, monkeypatch):
    monkeypatch.setattr(floor, "_BRIEF", 1000)
    said = len(table.said)
    table.notice(Interruption(), Interruption(ended=True))
    assert (table.sink.lowered, len(table.said)) == (False, said)
    assert table.loop.floor.state == "speaking"


def test_endless_talk_cannot_keep_raven_from_finishing(table):
    for _ in range(2):
        table.notice(Interruption(), Interruption(ended=True))
    table.notice(Interruption())
    assert not table.sink.lowered


def test_an_answer_ends_the_speech_and_is_acted_on(table):
    table.notice(Interruption(), spoken_as("fifteen"))
    assert (table.replies[-1].heard, table.sink.lowered) == ("fifteen", False)
    assert table.said[-1][0] == table.replies[-1].speech[0]


def test_a_doubtful_stop_is_not_asked_about(table):
    table.notice(Interruption(), spoken_as("stop", 0.3))
    assert (table.replies[-1].heard, table.replies[-1].ok) == ("stop", True)


def test_poor_cancelling_is_announced_after_the_reply(table):
    table.notice(PoorCancelling())
    assert "chime" in table.replies[-1].say
    assert not table.loop.speaker._unsaid[0].stopped.done()
