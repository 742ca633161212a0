"""Recorded children who say a number over Raven's voice, beside the same clips said after it."""

import statistics
import tempfile
import threading
import time
from collections import Counter
from types import SimpleNamespace

import numpy as np

from assistant.cli.matcher import open_matcher
from assistant.hearing.echo.duplex import Duplex
from assistant.runtime.floor import while_speaking
from benchmarks.interrupting import narration
from benchmarks.size import sized, some
from tests.support import recordings
from tests.support.hearing import awaiting_a_d20, new_listener
from tests.support.live import RAVEN, Raven
from tests.support.pulse import Pulse, eventually
from tests.support.room import BLOCK, RATE, Room, acts, at_player_level

DUEL = ["horrified", "--heroes", "fighter", "--dice", "table", "--voice", "piper"]
TO_A_D20 = ["tutorial off", "no stories", "fight", "one", "fifteen", "three", "attack"]
_INTO_THE_REPLY = 1.6  # seconds
_NO_CANCELLER = SimpleNamespace(reference=SimpleNamespace(add=lambda *played: None))


def _numbers():
    clips = recordings.clips("child_numbers", fitted=False)
    return [(clip["words"], recordings.read(clip["file"])) for clip in clips]


def _rows(tally, trials):
    yield "Children's numbers taken after Raven's reply, of all", tally["after"], trials, ""
    what = "Taken over its voice, and after it"
    yield what, tally["over"], tally["after"], "at least 0.85 of the baseline"
    yield "Taken wrongly, over it or after it", tally["wrong"], 2 * trials, "none"


def simulated():
    """Faster than real time, with no sound server."""
    numbers = some(_numbers(), small=2)
    lines = narration()
    room, duplex = Room(drift=50), Duplex(new_listener())
    expecting = while_speaking(awaiting_a_d20(open_matcher()))
    room.exchange(duplex, expecting, lines[0])  # the canceller learns the room
    tally = Counter()
    for trial, (number, sound) in enumerate(numbers):
        line = lines[trial % len(lines)]
        for when, at in {"after": len(line) / RATE + 1, "over": _INTO_THE_REPLY}.items():
            if moves := acts(room.exchange(duplex, expecting, line, sound, at)):
                tally[when if moves == [number] else "wrong"] += 1
    yield from _rows(tally, len(numbers))


def _echo_through(room, pulse):
    """Leads the loudspeaker through `room` into the microphone, until the server stops."""
    # An unused sink works in blocks of 2 s, and one such block would delay the echo for good.
    for sink in ("horn", "room"):
        pulse.record(sink)
    horn, microphone = pulse.tap(), pulse.feed()

    def relay():
        with horn, microphone:
            while len(raw := horn.read(4 * BLOCK)) == 4 * BLOCK:
                heard, _ = room.carry(_NO_CANCELLER, np.frombuffer(raw, "<f4"), 0)
                try:
                    microphone.write(heard.tobytes())
                except BrokenPipeError:
                    return

    threading.Thread(target=relay, daemon=True).start()


def _start_again(raven):
    """Undoes the duel, whatever has been made of it, and plays up to the d20 again."""
    while raven.type("undo")["monsters"]:
        pass
    for line in TO_A_D20[-4:]:
        raven.type(line)


def _trial(raven, pulse, sound, when):
    """Says `sound` "over" or "after" a reply. Returns the move made, and how far Raven dipped."""
    raven.type("status")
    if when == "over":
        eventually(lambda: raven.horn.loud_since(raven.asked) > _INTO_THE_REPLY, "Raven to speak")
    else:
        raven.finish(quiet=0.6)
    began = time.monotonic()
    pulse.speak(at_player_level(sound))
    time.sleep(3)  # silence is an outcome too, so there is no event to wait for
    peak_before = np.abs(raven.horn.since(began - 1)[:RATE]).max()
    peak_after = np.abs(raven.horn.since(began + 0.35)[: RATE // 4]).max()
    dip = 20 * np.log10(max(peak_before, 1e-3) / max(peak_after, 1e-3))

    move = None
    while raven.has_replied:
        reply = raven.reply()
        if reply["heard"] and reply["ok"]:
            move = reply["heard"]
    if move:
        _start_again(raven)
    return move, dip


def _live_at(drift, numbers, talk):
    tally, dips = Counter(), []
    with Pulse() as pulse, tempfile.TemporaryDirectory() as home:
        _echo_through(Room(delay=0.05, drift=drift), pulse)  # the streams add the other 0.2 s
        with Raven(pulse, home, *DUEL, program=[RAVEN]) as raven:
            raven.reply(120)
            for line in TO_A_D20:
                raven.type(line)
            raven.finish()  # the canceller learns the room
            for number, sound in numbers:
                for when in ("after", "over"):
                    move, dip = _trial(raven, pulse, sound, when)
                    if move:
                        tally[when if move == number else "wrong"] += 1
                    if when == "over":
                        dips.append(dip)
            stray = sum(bool(_trial(raven, pulse, sound, "over")[0]) for sound in talk)
    yield from _rows(tally, len(numbers))
    yield "Raven's voice lowered after 0.35 s, median dB", statistics.median(dips), 12, "the limit"
    yield "Moves made by talk or by its own voice, in replies", stray, len(talk), "none"


def live():
    """The whole program, in real time, on a private sound server."""
    trials = sized(10, small=1)
    numbers = _numbers()
    numbers = numbers[:: max(1, len(numbers) // trials)][:trials]
    clips = recordings.clips("child_talk", fitted=False)[:trials]
    talk = [recordings.read(clip["file"]) for clip in clips]
    for drift in some([50, 0], small=1):
        for what, *figures in _live_at(drift, numbers, talk):
            yield f"{drift} ppm: {what}", *figures


PARTS = {"talkover": simulated, "talkover-live": live}
