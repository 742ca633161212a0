"""The game's own words in synthetic voices, which no recording of a person holds.

flite's voices are kept for tests, and Piper's ljspeech and norman for fitting the listener.
"""

import io
import os
import random
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import soundfile
import soxr
from hassil import parse_sentence
from hassil.sample import sample_expression

from assistant.builtin import read_words
from assistant.hearing.frames import RATE
from assistant.models import places
from training.recognizer.corpus import Speech
from training.words import NUMBERS, game_sentences, lone_commands, near_misses

# How many phrases each says, and how often it says the list of lone words. cori is slow to render.
VOICES = {
    "en_US-john-medium": (450, 1),
    "en_US-kristin-medium": (450, 1),
    "en_GB-cori-high": (70, 0),
    "espeak": (550, 3),
}
_ACCENTS = ("en-us", "en-us", "en-gb", "en-gb-x-rp", "en-gb-scotland", "en-us-nyc")
_VARIANTS = "f1 f2 f3 f4 f5 m1 m2 m3 m4 m7 klatt klatt2 klatt4 Annie linda steph whisperf"
_MOST_WORDS, _DECOYS = 6, 120


def synthesize():
    """Yields phrases and lone words in each of VOICES."""
    chance, pools = random.Random(0), _phrase_pools()
    for voice, (phrases, rounds) in VOICES.items():
        lines = [("phrase", chance.choice(chance.choice(pools))) for _ in range(phrases)]
        lines += [line for _ in range(rounds) for line in _lone_words(chance)]
        say = _espeak if voice == "espeak" else _piper(voice)
        for kind, words in lines:
            sound, rate = say(words + chance.choice("..!?"), chance)
            loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 100)
            yield Speech(
                group=f"synthetic_{kind}",
                speaker=voice,
                words=words,
                recording=soxr.resample(sound[loud[0] : loud[-1]], rate, RATE),
                span=slice(None),
            )


def _lone_words(chance):
    words = lone_commands() * 2 + near_misses() + chance.sample(read_words("decoys.txt"), _DECOYS)
    return [("number", number) for number in NUMBERS * 2] + [("word", word) for word in words]


def _phrase_pools():
    """Returns lists of phrases. Each list is as likely to be drawn from as another."""
    lines = Path(__file__).with_name("sayings.txt").read_text().splitlines()
    templates = [parse_sentence(line).expression for line in lines if not line.startswith("#")]
    sayings = [sorted(" ".join(s.split()) for s in sample_expression(each)) for each in templates]
    by_word = defaultdict(list)
    for sentence in game_sentences():
        if len(words := sentence.split()) <= _MOST_WORDS:
            for word in words:
                by_word[word].append(sentence)
    # So that a rare word is heard as often as a common one.
    chance = random.Random(0)
    sentences = [chance.choice(each) for each in by_word.values() for _ in range(3)]
    return [*sayings, *[sentences] * (len(sayings) // 2)]


def _espeak(text, chance):
    voice = f"{chance.choice(_ACCENTS)}+{chance.choice(_VARIANTS.split())}"
    speed, pitch = chance.randint(115, 175), chance.randint(35, 90)
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", str(speed), "-p", str(pitch), text]
    return soundfile.read(io.BytesIO(subprocess.check_output(command)), dtype="float32")


def _piper(name):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperVoice, SynthesisConfig

    path, options = places.models_folder() / f"{name}.onnx", onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice = PiperVoice.load(path)
    voice.session = onnxruntime.InferenceSession(path, options)

    def say(text, chance):
        config = SynthesisConfig(length_scale=chance.uniform(0.95, 1.4))
        chunks = [chunk.audio_float_array for chunk in voice.synthesize(text, config)]
        return np.concatenate(chunks), voice.config.sample_rate

    return say
