"""The canceller and the real listener, in simulated rooms."""

import numpy as np
import pytest

from assistant.hearing.echo.duplex import Duplex, Interruption, PoorCancelling
from assistant.hearing.listener import Listener
from assistant.messages import Heard
from tests.support.hearing import offering
from tests.support.players import model_folder, silence, speak
from tests.support.room import BLOCK, RATE, Room, acts

pytestmark = pytest.mark.slow

ANSWERS = ["attack", "special", "four", "ten", "fourteen", "eight", "undo", "stop"]
EXPECTING = offering(*ANSWERS)


@pytest.fixture(scope="module")
def listener():
    return Listener(model_folder())


def prompt(*lines):
    """With a pause round each command, so that any echo of one would be taken."""
    lines = lines or ["fourteen", "it is your turn now, brave fighter, so please say", "attack"]
    parts = [part for line in lines for part in (np.zeros(RATE // 2), speak(line, "rms"))]
    return 0.8 * np.concatenate(parts[1:])


def ready(listener, room):
    duplex = Duplex(listener)
    assert room.exchange(duplex, EXPECTING, prompt()) == []
    assert duplex.hears_over_speech
    return duplex


@pytest.mark.parametrize("delay", [0.02, 0.9])
def test_raven_does_not_hear_its_very_first_word(listener, delay):
    room = Room(delay=delay, tail=1)
    assert room.exchange(Duplex(listener), EXPECTING, prompt("attack")) == []


@pytest.mark.parametrize("echo", [0.42, 0], ids=["kitchen", "headphones"])
def test_an_answer_is_taken_over_the_prompt_and_on_its_heels(listener, echo):
    room = Room(echo=echo, drift=50)
    duplex = ready(listener, room)
    began, heard, ended = room.exchange(duplex, EXPECTING, prompt(), speak("fourteen"), at=1.8)
    assert (began, heard.sentence, ended) == (Interruption(), "fourteen", Interruption(ended=True))

    reply = prompt("attack")
    at = len(reply) / RATE + room.delay
    assert acts(room.exchange(duplex, EXPECTING, reply, speak("attack"), at)) == ["attack"]


def test_a_number_that_is_shouted_again_is_not_a_second_roll(listener):
    room = Room()
    duplex, reply = ready(listener, room), prompt("that hits the goblin, now roll again")
    taken = [acts(room.exchange(duplex, EXPECTING, reply, speak("ten"), at)) for at in (1, 0.7, 1)]
    assert taken == [["ten"], [], ["ten"]]


def test_a_change_in_the_room_is_not_taken_for_a_player(listener):
    room = Room()
    duplex = ready(listener, room)
    for change in (room.rearrange, lambda: room.stall(3000), lambda: setattr(room, "echo", 1.2)):
        change()
        notices = room.exchange(duplex, EXPECTING, prompt())
        assert not [notice for notice in notices if isinstance(notice, Heard)]


def test_with_a_clipping_loudspeaker_raven_takes_turns_and_says_so_once(listener):
    room, duplex = Room(clipping=0.06, echo=1.2), Duplex(listener)
    notices = [n for _ in range(4) for n in room.exchange(duplex, EXPECTING, prompt())]
    assert notices == [PoorCancelling()]
    assert not duplex.hears_over_speech

    reply = prompt("attack")
    at = len(reply) / RATE + room.delay + 0.2
    assert acts(room.exchange(duplex, EXPECTING, reply, speak("ten"), at)) == ["ten"]

    for words, taken in [("fourteen", []), ("hey raven", ["hey raven"])]:
        shout = speak(words)
        notices = room.exchange(duplex, EXPECTING, prompt(), shout, 2.2, ["hey raven"], louder=8)
        assert acts(notices) == taken


@pytest.mark.parametrize("lost", [(0, 0.05), (0.3, 0.35), (0.3, 2)], ids=["start", "middle", "end"])
def test_a_sentence_that_has_lost_some_sound_does_not_count(listener, lost):
    """As after a stall. What is left of "the fighter has thirteen" can pass for "the fight"."""
    duplex = Duplex(listener)
    duplex.end_reply(EXPECTING)

    def hear(sound):
        blocks = np.array_split(sound.astype(np.float32), len(sound) // BLOCK)
        return acts(n for each in blocks for n in duplex.feed(each, listener.clock))

    speech = speak("fourteen")
    start, end = (round(seconds * RATE) for seconds in lost)
    taken = hear(np.r_[silence(1), speech[:start]])
    duplex.note_gap()
    assert taken + hear(np.r_[speech[end:], silence(2)]) == []
    assert hear(np.r_[speech, silence(2)]) == ["fourteen"]
