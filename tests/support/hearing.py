"""Says things to a real listener that expects what a real game does."""

import random
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from assistant.game.moves import Command
from assistant.hearing.listener import Listener
from assistant.language.decision import decide
from assistant.language.reading import Reading
from assistant.messages import Expecting, Heard
from assistant.models import places
from tests.support.homes import any_move
from tests.support.play import say, start_game
from tests.support.players import model_folder, silence

HEROES = "fighter,wizard"


def new_listener(vosk=True, moonshine="base"):
    return Listener(
        model_folder() if vosk else None, moonshine and places.moonshine_folder(moonshine)
    )


def deciding(match=lambda words: 0.0, sentences=()):
    """A listener's callback for a made-up game. Other words are one move, by `match`'s chance."""

    def completeness(transcripts):
        chances = Counter()
        for words, chance in transcripts:
            is_exact = words in sentences
            chances[words if is_exact else "other"] += chance * (is_exact or match(words))
        readings = [
            Reading("move", (Command(name),), each, exact=name != "other")
            for name, each in chances.items()
        ]
        return {"act": "complete", "ask": "doubtful"}.get(decide(readings).action, "talk")

    return completeness


def offering(*offered):
    """What a listener expects of a made-up game, in which each sentence is a command."""
    sentences = {each: each for each in [*offered, "hey raven"]}
    completeness = deciding(sentences=sentences)
    return Expecting(
        sentences, frozenset(offered), frozenset(), "hey raven", completeness=completeness
    )


def wanted(conversation):
    return replace(conversation.expecting(), patience=None)


def awaiting_a_d20(matcher=None):
    with tempfile.TemporaryDirectory() as home:
        conversation, _ = start_game(
            Path(home), "horrified", "fighter", dice="table", matcher=matcher
        )
        say(conversation, "fight", "one", "fifteen", "three", "attack")
        return wanted(conversation)


def moves(game, count, seed=0):
    """Yields (expecting, command, wording) through random play, in any of the game's wordings."""
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as home:
        reply = None
        for _ in range(count):
            if not (reply and reply.offers):
                conversation, reply = start_game(
                    Path(home), game, HEROES, seed=chance.randrange(1000)
                )
            book, offered = (
                conversation.state.book,
                replace(wanted(conversation), attention="awake"),
            )
            if reply.roll:
                command = chance.choice(sorted(offered.offered))
            else:
                command = book.sentence(book.understand(any_move(reply, chance)))
            yield offered, command, chance.choice(book.wordings[book.understand(command)])
            reply = conversation.answer(command)


def decisions(listener, expected, sound):
    listener.forget()
    listener.expect(expected)
    return [each for each in listener.feed(sound) + listener.finish() if isinstance(each, Heard)]


def framed(*parts, tail=2.0):
    """Speech, and numbers for seconds of pause, in a quiet room."""
    parts = [0.5, *parts, tail]
    sound = np.concatenate([np.zeros(len(silence(p))) if np.isscalar(p) else p for p in parts])
    return (sound + np.resize(silence(1), len(sound))).astype(np.float32)


def acts(listener, expected, sound):
    return [each.sentence for each in decisions(listener, expected, sound) if each.sentence]
