"""How soon Raven is ready and answers, and in how much memory, on a real PulseAudio path."""

import json
import os
import queue
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from unittest import mock

import numpy as np
import soxr
import vosk

from assistant.audio.device_stream import Wanted
from assistant.hearing.capture.microphone import Microphone
from assistant.models.places import piper_voice
from assistant.speaking import mixing as sound
from assistant.speaking.clips import Clips
from assistant.speaking.sinks import Loudspeaker
from benchmarks.processes import Peak, throttled
from benchmarks.size import sized
from tests.support.live import RAVEN, Raven, child_running
from tests.support.players import model_folder, speak
from tests.support.pulse import RATE, Pulse, eventually

GAME = ["horrified", "--heroes", "fighter,wizard", "--seed", "4"]
QUEST = ["junior", "--heroes", "fighter,wizard", "--set", "preset=quest", "--kiosk", "0"]
PLAYERS = ["slt", "rms", "slt-child"]
MOVES = 20  # at least, of plain commands and of free sentences
MEMORY = 650  # megabytes
ROLLING = 1.0  # seconds that a player takes to answer
STARTS = 5
FREE = ["um i think i got a {}", "oh it landed on {}", "look i got a {} this time"]
FIRST_SENTENCE = 3  # seconds, within which a reply's first sentence has been played
TO_THE_WALL = ["a shiny button", "carry it gently"]
AT_THE_WALL = [
    *["i think we should go in the window", "who is mister noggin", "i give him a big hug"],
    *["let's go down the big hole", "why is his head a cabbage", "i sing him a little song"],
    *["i want to bang on the door", "what are we looking for", "can i ride my bike"],
    *["we go up to the window", "is the hole very dark", "i give him my hat"],
]


def play(raven, free=()):
    """Plays by voice, duel after duel. Yields each sentence said and its reply, or None if lost.

    Two rolls in three are put in one of the `free` wordings.
    """
    chance, reply = random.Random(1), raven.reply(120)
    wordings = cycle(each for wording in free for each in (None, wording, wording))
    while True:
        sentence, player = next_sentence(reply, chance), chance.choice(PLAYERS)
        if reply["roll"] and not reply["answers"] and (wording := next(wordings, None)):
            sentence = wording.format(chance.choice(reply["offers"]))
        try:
            reply = raven.say_once(sentence, player, pause=ROLLING, limit=20)
        except queue.Empty:
            yield sentence, player, None
            reply = raven.type(sentence)
        else:
            yield sentence, player, reply


def next_sentence(reply, chance):
    if reply["answers"]:
        return reply["answers"][0]
    if reply["attention"] == "dozing":
        return "hey raven fight"
    if reply["roll"]:
        return chance.choice(["{}", "{}", "i got {}"]).format(chance.choice(reply["offers"]))
    return "attack" if "attack" in reply["offers"] else reply["offers"][0]


def first_sound(recording, since, clip):
    """When `clip` began to sound, wherever it lies among cues and other sentences."""
    played, clip = recording.since(since), soxr.resample(clip, sound.RATE, RATE)
    size = len(played) + len(clip)
    match = np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(clip, size).conj(), size)
    return since + (np.argmax(match) + np.argmax(np.abs(clip) > 0.003)) / RATE


@contextmanager
def table(voice, game=GAME):
    with Pulse() as pulse, tempfile.TemporaryDirectory() as home:
        room = pulse.record("room")
        with Raven(pulse, home, *game, "--voice", voice, program=[RAVEN]) as raven:
            yield raven, room, Clips(Path(home) / "cache")


def game_with_piper(share=None):
    """Each exchange with its delay, and the peak of memory.

    With a `share`, Raven and its voice each get only that much of a core, as on a slower machine.
    """
    exchanges, untaken = [], []
    with table("piper") as (raven, room, clips), ExitStack() as stack:
        pid = raven.process.pid
        peak = stack.enter_context(Peak(pid))
        for each in [pid, child_running("piper", pid).pid] if share else []:
            stack.enter_context(throttled(each, share, with_children=False))
        for sentence, player, reply in islice(play(raven, FREE), sized(5 * MOVES, small=3)):
            if reply and reply["ok"]:
                raven.finish()
                result = re.split(r"(?<=[.!?]) ", reply["say"])[0]
                clip = clips.read(clips.path(piper_voice().stem, 0, result))
                delay = first_sound(raven.horn, room.last_sound, clip) - room.last_sound
                exchanges.append((sentence, player, result, delay))
            else:
                untaken.append(sentence)
            free = sum(is_free(sentence) for sentence, *_ in exchanges)
            if min(free, len(exchanges) - free) >= MOVES:
                break
    return exchanges, untaken, peak


def story_delays():
    """In the campaign: the delays of free sentences that are a move, a question and an idea."""
    delays = {"move": [], "question": [], "idea": []}
    with table("piper", QUEST[:-2]) as (raven, room, clips):
        raven.reply(120)
        for line in TO_THE_WALL:
            raven.type(line)
        for sentence, player in zip(AT_THE_WALL[: sized(None, small=3)], cycle(["rms", "slt"])):
            raven.type("whose turn is it")  # a short reply, which cuts off a long one
            with suppress(queue.Empty):
                reply = raven.say_once(sentence, player, pause=ROLLING, limit=10)
                time.sleep(FIRST_SENTENCE)
                if reply["ok"] and reply["taken_as"] in delays:
                    first = re.split(r"(?<=[.!?]) ", reply["say"])[0]
                    clip = clips.read(clips.path(piper_voice().stem, 0, first))
                    began = first_sound(raven.horn, room.last_sound, clip)
                    delays[reply["taken_as"]].append(began - room.last_sound)
                if reply["taken_as"] != "question":
                    raven.type("undo")
    return delays


def listening():
    delays = story_delays()
    for kind in ("question", "idea"):
        assert delays[kind], f"no {kind} was taken"
        what = f"Delay of {len(delays[kind])} {kind}s, and {len(delays['move'])} moves: median, s"
        yield (
            what,
            statistics.median(delays[kind]),
            statistics.median(delays["move"]),
            "the baseline",
        )


def plain_delays(exchanges):
    """The same exchanges and devices with Vosk's own endpoint, then stock Piper on demand."""
    from piper import PiperVoice

    vosk.SetLogLevel(-2)
    phrases = json.dumps([*{sentence for sentence, *_ in exchanges}, "[unk]"])
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(model_folder())), RATE, phrases)
    voice, ended = PiperVoice.load(piper_voice()), queue.Queue()
    list(voice.synthesize("Warm up."))

    def hear(block, _at):
        if (
            recogniser.AcceptWaveform(sound.to_pcm(block))
            and json.loads(recogniser.Result())["text"]
        ):
            ended.put(True)

    with ExitStack() as stack:
        pulse = stack.enter_context(Pulse())
        stack.enter_context(mock.patch.dict(os.environ, pulse.settings))
        room, horn = pulse.record("room"), pulse.record()
        loudspeaker = stack.enter_context(closing(Loudspeaker(Wanted(), print)))
        stack.enter_context(closing(Microphone(Wanted(), hear, print))).start()
        for sentence, player, result, _ in exchanges:
            pulse.speak(speak(sentence, player))
            ended.get(timeout=30)
            clip = next(iter(voice.synthesize(result))).audio_float_array
            loudspeaker.play(clip)
            eventually(lambda: horn.last_sound > room.last_sound and horn.quiet_for > 0.6, "a line")
            yield first_sound(horn, room.last_sound, clip) - room.last_sound


def memory_with_pyttsx3():
    with table("pyttsx3") as (raven, *_), Peak(raven.process.pid) as peak:
        list(islice(play(raven), sized(8, small=1)))
    return peak


def lost_at_a_fifth_of_a_core():
    with table("piper") as (raven, *_), throttled(raven.process.pid, 0.2):
        replies = [reply for *_, reply in islice(play(raven), sized(12, small=1))]
    return replies.count(None), len(replies)


def start_times():
    """Raven's first line comes once the model is loaded, the microphone open and the game up."""
    bare = (
        "import vosk, piper; vosk.SetLogLevel(-2);"
        f"vosk.Model({str(model_folder())!r}); piper.PiperVoice.load({str(piper_voice())!r});"
        "print(flush=True)"
    )
    ready, speaking, plain = [], [], []
    for _ in range(sized(STARTS, small=1)):
        with table("piper") as (raven, *_):
            raven.reply()
            ready.append(time.monotonic() - raven.asked)
            eventually(lambda: raven.horn.last_sound > raven.asked, "the greeting")
            speaking.append(time.monotonic() - raven.asked)
        began = time.monotonic()
        with subprocess.Popen([sys.executable, "-c", bare], stdout=subprocess.PIPE) as python:
            python.stdout.readline()
            plain.append(time.monotonic() - began)
    return map(statistics.median, (ready, speaking, plain))


def starting():
    ready, speaking, bare = start_times()
    yield "Ready to hear, s", ready, bare, "at most 1.5 of the baseline"
    yield "First word from an empty cache, s", speaking, bare, ""


def is_free(sentence):
    return any(re.fullmatch(wording.format(".+"), sentence) for wording in FREE)


def answering():
    exchanges, untaken, peak = game_with_piper()
    delays = np.array([[delay for *_, delay in exchanges], list(plain_delays(exchanges))])
    for (sentence, *_), (ours, plain) in zip(exchanges, delays.T, strict=True):
        print(f"{ours:.2f} {plain:.2f} {sentence}", file=sys.stderr)
    free = np.array([is_free(sentence) for sentence, *_ in exchanges])
    ours, plain = delays[:, ~free]
    what = f"Command to result over {len(ours)} plain moves"
    yield f"{what}, median s", np.median(ours), np.median(plain), "at most 0.22 of the baseline"
    yield f"{what}, slowest s", max(ours), max(plain), ""
    yield "Of those, within 0.7 of the baseline's time", sum(ours <= 0.7 * plain), len(ours), "0.95"
    if free.any():
        ours, plain = delays[:, free]
        what = f"The same over {len(ours)} free sentences"
        yield f"{what}, median s", np.median(ours), np.median(plain), "at most 0.6 of the baseline"
        yield f"{what}, slowest s", max(ours), max(plain), ""
    yield "Sentences not taken at once, of those said", len(untaken), len(untaken) + len(free), ""
    yield "Memory with Piper, summed RSS, MB", peak.rss, MEMORY, "under the limit"
    yield "Memory with Piper, summed PSS, MB", peak.pss, MEMORY, ""


def slowed():
    exchanges, untaken, _ = game_with_piper(share=1 / 3)
    for kind, free in [("plain moves", False), ("free sentences", True)]:
        if delays := [delay for sentence, *_, delay in exchanges if is_free(sentence) == free]:
            what = f"At a third of the speed, {len(delays)} {kind}: median and slowest, s"
            yield what, statistics.median(delays), max(delays), ""
    yield "Sentences not taken at once, of those said", len(untaken), len(untaken + exchanges), ""


def small_voice():
    peak = memory_with_pyttsx3()
    yield "Memory with pyttsx3, summed RSS and PSS, MB", peak.rss, peak.pss, ""


def memory_in(game):
    """The first scenes, with the screen's server. Typed moves cut the long passages short."""
    with table("piper", game) as (raven, *_), Peak(raven.process.pid) as peak:
        reply, chance = raven.reply(120), random.Random(1)
        for move in range(sized(12, small=4)):
            time.sleep(3)
            reply = raven.type(next_sentence(reply, chance))
            if move % 4 == 3:
                raven.type("whose turn is it")
                reply = raven.say_once("um how much health have i got left", "rms")
    return peak


def quest():
    for name, preset in [("a quest", "quest"), ("a mission", "mission"), ("Junior", "classic")]:
        peak = memory_in([each.replace("=quest", f"={preset}") for each in QUEST])
        yield f"Memory in {name} with Piper, summed RSS, MB", peak.rss, MEMORY, "under the limit"
        yield f"Memory in {name} with Piper, summed PSS, MB", peak.pss, MEMORY, ""


def starved():
    lost, said = lost_at_a_fifth_of_a_core()
    yield "Commands lost at a fifth of a core, of those said", lost, said, "none"


PARTS = {
    "starting": starting,
    "answering": answering,
    "slowed": slowed,
    "pyttsx3": small_voice,
    "quest": quest,
    "listening": listening,
    "starved": starved,
}
