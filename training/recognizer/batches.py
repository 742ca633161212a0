"""Draws clips, and makes each sound as it might at a family's table."""

from collections import defaultdict

import numpy as np
import soundfile

from assistant.hearing.frames import RATE
from assistant.hearing.recognizers.beam_search import SILENCE
from assistant.hearing.recognizers.moonshine_model import PEAK
from training import acoustics, held_out
from training.words import lone_commands, near_misses

# Each group's share of the clips. Short clips are cheap, and are most of what a game hears. A word
# that is heard far more often than its neighbours takes their place, so numbers are held down.
SHARES = {
    "child_number": 5,
    "child_near_miss": 6,
    "child_word": 11,
    "child_phrase": 9,
    "child_sentence": 5,
    "adult_near_miss": 2,
    "adult_word": 2,
    "adult_phrase": 2,
    "native_number": 5,
    "native_word": 4,
    "native_phrase": 3,
    "synthetic_number": 5,
    "synthetic_command": 9,
    "synthetic_near_miss": 12,
    "synthetic_word": 4,
    "synthetic_phrase": 12,
    "noise": 4,
}
_SECONDS = 22  # of sound in a batch
_LENGTH_STEP = RATE // 6  # clips are batched by length, so that none needs a mask
_LONGEST_CUT, _BEFORE, _AFTER = 2.6 * RATE, RATE // 8, RATE // 8
_SHOUTS, _WHISPERS, _MUFFLED, _NARROW = 0.17, 0.06, 0.25, 0.06  # shares of clips


class Batches:
    def __init__(self, speech, voices):
        """`voices` is the folder of rooms and noises."""
        self._random = np.random.default_rng(0)
        # By their words, so that "the" and "I" are drawn little more than the rest.
        by_words = defaultdict(lambda: defaultdict(list))
        regrouped = _finer_groups()
        for each in speech:
            if (
                each.speaker not in held_out.SPEAKERS
                and len(each.recording[each.span]) < _LONGEST_CUT
            ):
                by_words[regrouped.get((each.group, each.words), each.group)][each.words].append(
                    each
                )
        self._groups = {
            group: [cuts for cuts in found.values() for _ in range(round(len(cuts) ** 0.5))]
            for group, found in by_words.items()
        }
        rooms = sorted((voices / "rooms").iterdir())
        self._rooms = [_read(path) for path in rooms if not path.name.startswith(held_out.HOUSES)]
        self._kitchen = _read(voices / "kitchen.flac")[: held_out.KITCHEN_FROM * RATE]
        noises = held_out.noises(voices, 1, 2)
        self._noises = [acoustics.without_pauses(_read(path)) for path in noises]
        self._hiss = self._random.normal(size=4 * RATE).astype(np.float32)
        talk = [self._cut(group) for group in ("native_phrase", "adult_phrase") * 150]
        self._talk = np.concatenate([acoustics.without_pauses(each.sound) for each in talk])

    def draw(self, seed):
        """Yields (sounds of one length, their words), without end."""
        self._random = np.random.default_rng(seed)
        waiting, shares = defaultdict(list), np.array(list(SHARES.values())) / sum(SHARES.values())
        while True:
            sound, words = self._voice(self._random.choice(list(SHARES), p=shares))
            length = -(-(len(sound) + _BEFORE + _AFTER) // _LENGTH_STEP) * _LENGTH_STEP
            waiting[length].append((self._at_the_table(sound, length), words))
            if len(waiting[length]) * (length + SILENCE) >= _SECONDS * RATE:
                sounds, texts = zip(*waiting.pop(length), strict=True)
                yield np.array(sounds, np.float32), texts

    def _pick(self, options):
        return options[self._random.integers(len(options))]

    def _cut(self, group):
        return self._pick(self._pick(self._groups[group]))

    def _voice(self, group):
        random = self._random
        if group == "noise":
            length = round(random.uniform(0.3, 1.2) * RATE)
            noise = acoustics.excerpt(
                self._pick([*self._noises, *[self._kitchen] * 3]), length, random
            )
            return acoustics.faster(noise, random.uniform(0.7, 1.35)), ""
        cut = self._cut(group)
        factor = random.uniform(0.85, 1.27) if "child" in group else random.uniform(0.88, 1.42)
        sound, manner = acoustics.faster(cut.sound, factor), random.random()
        if manner < _WHISPERS:
            sound = acoustics.whispered(sound, random)
        elif manner < _WHISPERS + _MUFFLED:
            sound = acoustics.muffled(sound, random)
        return sound.astype(np.float32), cut.words

    def _at_the_table(self, sound, length):
        random = self._random
        before = random.integers(_BEFORE // 2, length - len(sound) - _AFTER // 2)
        sound = np.pad(sound, (before, length - len(sound) - before))
        if (place := random.random()) < 0.38:
            room = acoustics.faster(self._pick(self._rooms), random.uniform(0.7, 1.3))
            sound = acoustics.in_room(sound, room[max(0, np.abs(room).argmax() - 160) :])
        elif place < 0.68:
            room = acoustics.simulated_room(
                random.uniform(0.2, 0.9), random.uniform(0.3, 2.5), random
            )
            sound = acoustics.in_room(sound, acoustics.coloured(room, 4, random))
        for noise, chance, loudest in [
            (self._kitchen, 0.4, 9),
            (self._talk, 0.2, 14),
            (self._pick(self._noises), 0.12, 10),
            (self._hiss, 0.25, 18),
        ]:
            if random.random() < chance:
                sound = acoustics.with_noise(sound, noise, random.uniform(loudest, 28), random)
        sound = acoustics.coloured(sound.astype(np.float32), 3, random)
        if (fault := random.random()) < _SHOUTS:
            sound = acoustics.shouted(sound, random)
        elif fault < _SHOUTS + _NARROW:
            sound = acoustics.faster(acoustics.faster(np.pad(sound, (0, 4)), 2), 0.5)[:length]
        hiss = acoustics.excerpt(self._hiss, length, random) * 10 ** random.uniform(-3.7, -2.3)
        return np.pad(sound * PEAK / np.abs(sound).max() + hiss, (0, SILENCE))


def _finer_groups():
    """Returns the lone words that have a share of their own, by their group and themselves."""
    near = {
        (f"{who}_word", word): f"{who}_near_miss"
        for who in ("child", "adult", "synthetic")
        for word in [*near_misses(), *lone_commands()]
    }
    return near | {("synthetic_word", word): "synthetic_command" for word in lone_commands()}


def _read(path):
    return soundfile.read(path, dtype="float32")[0]
