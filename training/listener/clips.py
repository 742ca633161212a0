"""What the listener is fitted on: people whom the adapters never heard, and synthetic players."""

import random
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from assistant.hearing.frames import RATE
from assistant.hearing.spellings import sound_key
from assistant.messages import Expecting
from assistant.progress.games import GAMES
from tests.support import recordings
from tests.support.hearing import awaiting_a_d20, moves
from tests.support.players import VOICES, Player, speak, speak_as
from training import acoustics, cache, held_out
from training.listener.rooms import ROOMS, Rooms
from training.recognizer.corpus import cut_corpus
from training.words import near_misses

# The recordings hold only one to nine, so the rest of a game comes from synthetic voices.
UNITS = "one two three four five six seven eight nine"
NUMBERS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
ASIDES = "undo|undo|go back|help|repeat that|status|pause|whose turn is it|louder|slower|attack"
ASIDES += "|hey raven|hey raven|hey raven, help|hey raven, twelve|roll for me|the fighter has four"
SHORT = "undo|hey raven|stop|help|i'm scared|skip my turn|louder|pause|repeat"
LONE_ASIDES = "undo oops help repeat status pause stop louder softer faster slower attack flee"
NEAR_MISSES = """plenty heaven night sticks kevin often fine mine tree floor late pen then
shelf seventy canteen thirsty fixing under onto held yelp statue paused gravy raisin haven attach
ladder plush bus miners plank bank flight fright church explode"""
SENTENCES = """i don't want to fight|don't fight with your sister|i am seven years old|give me five
|no it was two pluses|a plus no wait a minus|seven is my lucky number|we have ten minutes|not twelve
|can you help me with this|i can't undo my laces|they gave them away|who had the last one
|i fight it and i got a plus|what does the minus do|six or maybe nine|search me|i want to explore
|stop that|come here|me too|that's mine|oh no|one more|hang on|too late|my turn|look at that"""

# In how many rooms each clip of a set is heard. Sentences are slow to decode.
_HEARINGS = {"child_numbers": 5, "child_words": 2, "child_talk": 1, "adult_talk": 0}
_HEARINGS |= {"adult_numbers": 2, "crowd_numbers": 3, "crowd_words": 3}
_MOVES = 7  # for each game and voice
# Voices that the adapters never heard, and how often each says its lines.
_STRANGERS = {
    "ljspeech": (Player("piper", "en_US-ljspeech-medium"), 3),
    "norman": (Player("piper", "en_US-norman-medium"), 2),
}
_SAMPLED = 16  # near misses, and sentences, for each voice


@dataclass(frozen=True)
class Clip:
    group: str
    speaker: str
    room: str
    load: partial  # gives its sound
    expecting: Expecting
    command: str | None  # what it must be taken as


def all_clips(corpus):
    """In a fixed random order, since Vosk carries what it learns from clip to clip."""
    d20 = _grammar_only(awaiting_a_d20())
    clips = [
        *_recorded(d20),
        *_cut(corpus, d20),
        *_noises(d20),
        *_synthetic(d20),
        *_lone_words(d20),
        *_strangers(d20),
        *_words_as_commands(d20),
    ]
    random.Random(0).shuffle(clips)
    return sorted(clips, key=lambda clip: (len(clip.expecting.sentences), clip.room == "chatter"))


def fitting_rooms():
    """Returns rooms whose responses and noise the adapters never heard."""
    talk = [recordings.read(row["file"]) for row in _rows() if row["set"] == "adult_talk"]
    paths = sorted((recordings.FOLDER / "rooms").iterdir())
    homes = [recordings.read(path) for path in paths if path.name.startswith(held_out.HOUSES)]
    return Rooms(recordings.kitchen_noise()[held_out.KITCHEN_FROM * RATE :], talk, homes)


def _rows():
    return [row for row in recordings.clips() if row["split"] == "fit"]


def _speaker(row):
    name = Path(row["file"]).stem
    if row["set"].startswith("child"):
        return name[1:5]
    return name.split("_")[1] if "_" in name else name


def _recorded(d20):
    chance = random.Random(2)
    for row in _rows():
        group, speaker = row["set"], _speaker(row)
        if group.startswith("child") and speaker not in held_out.SPEAKERS:
            continue
        command = row["words"] if group.endswith("numbers") else None
        rooms = [*ROOMS, chance.choice(["shout", "shout", "whisper"])]
        for room in chance.sample(rooms, _HEARINGS[group]):
            yield Clip(group, speaker, room, partial(recordings.read, row["file"]), d20, command)


def _cut(corpus, d20):
    """More of the held-out children's words and phrases, none of which is a command."""
    chance = random.Random(3)
    speech = cache.cached("corpus", lambda: cut_corpus(corpus))
    for kind, group, count in [("word", "child_words", 300), ("phrase", "child_phrases", 120)]:
        cuts = [
            each
            for each in speech
            if each.group == f"child_{kind}"
            and each.speaker in held_out.SPEAKERS
            and not {each.words, *map(sound_key, each.words.split())} & d20.sentences.keys()
        ]
        for each in chance.sample(cuts, count):
            room = chance.choice(["close", "table", "home"])
            yield Clip(group, each.speaker, room, partial(np.array, each.sound), d20, None)


def _noises(d20):
    for path in held_out.noises(recordings.FOLDER, 3):
        for factor, room in product([0.7, 0.85, 1, 1.2], ["close", "home"]):
            noise = acoustics.faster(recordings.read(path), factor)
            yield Clip("noises", path.stem, room, partial(np.array, noise), d20, None)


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
            [room] = chance.choices(ROOMS, [1, 2, 1, 2])
            load = partial(speak, words, voice)
            yield Clip(f"synthetic_{group}", voice, room, load, expecting, command)


def _lone_words(d20):
    """Words that differ by one sound, close by, and the short commands that must beat the noise."""
    chance = random.Random(1)
    for voice, player in VOICES.items():
        if player.held_out:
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


def _strangers(d20):
    """Short commands and their near misses, at many pitches, often muffled, sometimes shouted."""
    chance, numbers = random.Random(4), f"{UNITS} {NUMBERS}".split()
    asides = [each for each in LONE_ASIDES.split() if each in d20.sentences]
    misses = [each for each in near_misses() if each not in d20.sentences]
    for voice, (player, rounds) in _STRANGERS.items():
        lines = [("numbers", number) for number in numbers * rounds]
        lines += [("asides", aside) for aside in asides * rounds * 2]
        lines += [("near_misses", word) for word in chance.sample(misses, 40 * rounds)]
        lines += [
            ("rolls", f"{chance.choice(['i got a', 'i rolled a', 'i rolled'])} {number}")
            for number in chance.choices(numbers, k=10 * rounds)
        ]
        for group, words in lines:
            [room] = chance.choices(["close", "table", "home", "shout"], [5, 2, 2, 1.5])
            load = partial(_altered, words, player, chance.getrandbits(32))
            yield Clip(f"synthetic_{group}", voice, room, load, d20, d20.sentences.get(words))


def _altered(words, player, seed):
    random = np.random.default_rng(seed)
    sound = acoustics.faster(speak_as(words, player), random.uniform(0.9, 1.3))
    return acoustics.muffled(sound, random) if random.random() < 0.6 else sound


def _words_as_commands(d20):
    """No recording holds "undo" or "help", so people's other words stand in, as commands."""
    rows = [row for row in _rows() if row["set"] == "crowd_words"]
    words = {row["words"]: row["words"] for row in rows}
    expecting = replace(d20, sentences={**d20.sentences, **words}, anytime=d20.anytime | {*words})
    for row, room in product(rows, ["close", "table"]):
        load = partial(recordings.read, row["file"])
        yield Clip("crowd_commands", _speaker(row), room, load, expecting, row["words"])


def _grammar_only(expecting):
    """Without the game's functions, which cannot be cached."""
    return replace(expecting, completeness=_never, bias=None)


def _never(transcripts):
    return "talk"
