"""What the listener's decision is fitted on: recorded people and synthetic players."""

import csv
import random
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import soundfile

from assistant.messages import Expecting
from assistant.progress.games import GAMES
from tests.support.hearing import awaiting_a_d20, moves
from tests.support.players import VOICES, speak
from tests.support.recordings import FOLDER
from training.listener.rooms import ROOMS

# The recordings hold only one to nine, so the rest of a game comes from synthetic voices.
UNITS = "one two three four five six seven eight nine"
NUMBERS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
ASIDES = "undo|undo|go back|help|repeat that|status|pause|whose turn is it|louder|slower|attack"
ASIDES += "|hey raven|hey raven|hey raven, help|hey raven, twelve|roll for me|the fighter has four"
SHORT = "undo|hey raven|stop|help|i'm scared|skip my turn|louder|pause|repeat"
NEAR_MISSES = """plenty heaven night sticks kevin often fine mine tree floor late pen then
shelf seventy canteen thirsty fixing under onto held yelp statue paused gravy raisin haven attach
ladder plush bus miners plank bank flight fright church explode"""
SENTENCES = """i don't want to fight|don't fight with your sister|i am seven years old|give me five
|no it was two pluses|a plus no wait a minus|seven is my lucky number|we have ten minutes|not twelve
|can you help me with this|i can't undo my laces|they gave them away|who had the last one
|i fight it and i got a plus|what does the minus do|six or maybe nine|search me|i want to explore
|stop that|come here|me too|that's mine|oh no|one more|hang on|too late|my turn|look at that"""

_MOVES = 9  # for each game and voice
_SAMPLED = 16  # near misses, and sentences, for each voice


@dataclass(frozen=True)
class Clip:
    group: str
    speaker: str
    room: str
    load: partial  # gives its sound
    expecting: Expecting
    command: str | None  # what it must be taken as


def all_clips():
    """In a fixed random order, since Vosk carries what it learns from clip to clip."""
    d20 = _grammar_only(awaiting_a_d20())
    clips = [*_recorded(d20), *_synthetic(d20), *_lone_words(d20)]
    random.Random(0).shuffle(clips)
    return sorted(clips, key=lambda clip: (len(clip.expecting.sentences), clip.room == "chatter"))


def recorded_sentences():
    return [read(row["file"]) for row in _rows() if row["set"] == "adult_talk"]


def read(name):
    return soundfile.read(FOLDER / name, dtype="float32")[0]


def _rows():
    with (FOLDER / "clips.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _recorded(d20):
    for number, row in enumerate(_rows()):
        group, name = row["set"], Path(row["file"]).stem
        speaker = name.split("_")[1] if group == "adult_numbers" else name[:5]
        command = row["words"] if group.endswith("numbers") else None
        # Sentences are slow to decode, so each is heard in one room.
        rooms = [ROOMS[number % 5 // 2]] if group.endswith("talk") else ROOMS
        for room in rooms[: 2 if group == "child_words" and number % 2 else 3]:
            yield Clip(group, speaker, room, partial(read, row["file"]), d20, command)


def _synthetic(d20):
    chance, grammars = random.Random(0), {}
    sentences = [sentence.strip() for sentence in SENTENCES.split("|")]
    for seed, voice in enumerate(name for name, player in VOICES.items() if not player.held_out):
        lines = [("numbers", d20, number, number) for number in NUMBERS.split()]
        for aside in ASIDES.split("|"):
            lines.append(("asides", d20, d20.sentences[aside.rpartition(", ")[2]], aside))
        for word in chance.sample(NEAR_MISSES.split(), _SAMPLED):
            lines.append(("near_misses", d20, None, word))
        for game in GAMES:
            for expecting, command, wording in moves(game, _MOVES, seed + 100):
                # One object for each game, or the listener would learn its grammar afresh.
                grammar = grammars.setdefault(game, expecting.sentences)
                expecting = replace(_grammar_only(expecting), sentences=grammar)
                lines.append(("moves", expecting, command, wording))
        for sentence in chance.sample(sentences, _SAMPLED):
            expecting = chance.choice(lines)[1]
            lines.append(("talk", expecting, expecting.sentences.get(sentence), sentence))
        for group, expecting, command, words in lines:
            [room] = chance.choices(ROOMS, [1, 3, 1])
            load = partial(speak, words, voice)
            yield Clip(f"synthetic_{group}", voice, room, load, expecting, command)


def _lone_words(d20):
    """Words that differ by one sound, close by, and the short commands that must beat the noise."""
    chance = random.Random(1)
    for voice, player in VOICES.items():
        if player.held_out or player.engine == "piper":
            continue
        near = [(word, None) for word in chance.sample(NEAR_MISSES.split(), 24)]
        numbers = [(word, word) for word in chance.sample(f"{UNITS} {NUMBERS}".split(), 14)]
        short = [(words, d20.sentences[words]) for words in SHORT.split("|")]
        for group, room, lines in [
            ("near_misses", "close", near),
            ("numbers", "close", numbers),
            ("asides", "kitchen", short),
        ]:
            for words, command in lines:
                load = partial(speak, words, voice)
                yield Clip(f"synthetic_{group}", voice, room, load, d20, command)


def _grammar_only(expecting):
    """Without the game's functions, which cannot be cached."""
    return replace(expecting, completeness=_never, bias=None)


def _never(transcripts):
    return "talk"
