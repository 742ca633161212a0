"""Commands said over Piper's narration, in a simulated room and faster than real time."""

import random
import time
from contextlib import closing
from itertools import product

import numpy as np
import soxr

from assistant.hearing.echo.duplex import Duplex
from assistant.language.matcher.matcher import Matcher
from assistant.messages import Heard
from assistant.models.places import matcher_folder, piper_voice
from assistant.runtime.floor import STOP, while_speaking
from assistant.speaking import mixing
from assistant.speaking.voices import choose_voice
from benchmarks.size import some
from tests.support.hearing import awaiting_a_d20, new_listener
from tests.support.players import VOICES, speak
from tests.support.room import BLOCK, RATE, Room, acts, block

LINES = [
    "The fighter has twenty-four, and the goblin has fifteen. Roll your twenty-sided die!",
    "A cold wind creeps along the corridor, and somewhere ahead a door swings slowly open.",
    "Say the number you rolled, or say, roll for me. Any time: undo, repeat that, or status.",
    "Seventeen hits! The wolf yelps and hides behind a barrel. Wizard, it is your turn.",
]


def narration():
    with closing(choose_voice("piper", piper_voice(), print)) as voice:
        return [
            soxr.resample(voice.render(line), mixing.RATE, RATE) for line in some(LINES, small=1)
        ]


def _is_doubtful_stop(notice):
    is_doubtful = isinstance(notice, Heard) and notice.completeness == "doubtful"
    return is_doubtful and notice.transcripts[0].words == STOP


def interrupting():
    lines, room, chance = narration(), Room(drift=50), random.Random(1)
    duplex = Duplex(new_listener())
    expecting = while_speaking(awaiting_a_d20(Matcher(matcher_folder())))
    replies = some(lines * 2, small=1)
    own = sum(len(acts(room.exchange(duplex, expecting, line))) for line in replies)
    yield "Moves made by Raven's own voice, in replies", own, len(replies), "none"
    for words in ("undo", "hey raven", "stop"):
        taken = []
        for line, voice in some(product(lines, VOICES), small=1):
            said = speak(words, voice)
            notices = room.exchange(duplex, expecting, line, said, chance.uniform(1.6, 3))
            # The loop acts on a doubtful "stop".
            stops = [STOP for n in notices if _is_doubtful_stop(n)]
            taken.append(acts(notices) + stops == [words])
        yield f"{words!r} over narration, taken of said", np.sum(taken), len(taken), "0.95"
    yield "Echo removed by the filter, dB", duplex.canceller.quality.removed, 0, ""


def idle():
    """The canceller and the listener together, while no player speaks."""
    lines, room, duplex = narration(), Room(drift=50), Duplex(new_listener())
    duplex.begin_reply(while_speaking(awaiting_a_d20()), frozenset())
    speech, silence = np.concatenate(lines * 2), np.zeros(40 * RATE)
    for what, played, limit in [("Raven's speech", speech, 0.12), ("silence", silence, 0.02)]:
        spent = 0.0
        for start in range(0, len(played), BLOCK):
            sound = room.carry(duplex.canceller, block(played, start), 0)
            began = time.process_time()
            list(duplex.feed(*sound))
            spent += time.process_time() - began
        yield f"Listening, core-seconds a second of {what}", spent * RATE / len(played), limit, ""


PARTS = {"interrupting": interrupting, "idle": idle}
