"""Types lines into a new game, and reads back only what is public: the JSON and the saves."""

import json
import shlex
import time
from argparse import ArgumentParser
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.progress.games import library_in
from benchmarks.sayings.rows import BadRow
from tests.support.play import start_game

_SHOWN = ("game", "turn", "roll", "heroes", "monsters", "outcome", "quest")
_USUAL_SETTINGS = {"length": "full", "speed": 0, "stories": "some", "tutorial": "on", "volume": 0}

_FLAGS = ArgumentParser(prog="a row's game and flags", add_help=False)
_FLAGS.add_argument("game", nargs="?")
_FLAGS.add_argument("--heroes")
_FLAGS.add_argument("--dice")
_FLAGS.add_argument("--new", action="store_true")
_FLAGS.add_argument("--seed", type=int, default=1)
_FLAGS.add_argument("--set", dest="settings", action="append", default=[])


@dataclass(frozen=True)
class Moment:
    reply: dict  # as `--json` prints it
    state: dict  # all that a move can change
    seconds: float  # of processor time, to make the reply


def play(situation, lines, matcher):
    """Returns the moment at the end of the prelude, and then one for each line.

    Each call has a new home, so that no saying is scored in the wake of another.
    """
    flags = vars(_FLAGS.parse_args(shlex.split(situation.arguments)))
    with TemporaryDirectory() as folder:
        home = Path(folder)
        conversation, reply = start_game(home, matcher=matcher, content=_content(), **flags)
        for line in situation.prelude:
            reply = conversation.answer(line)
            if not reply.ok:
                raise BadRow(f"The prelude's {line!r} was refused: {reply.say}")
        moments = [_moment(home, reply.as_json(), 0)]
        for line in lines:
            began = time.process_time()
            reply = conversation.answer(line)
            seconds = time.process_time() - began
            moments.append(_moment(home, reply.as_json(), seconds))
        return moments


@cache
def _content():
    """Returns one loader of rules and words for all games, as an evening's play has."""
    return library_in(Path(__file__).with_name("no-house-rules")).content


def _moment(home, reply, seconds):
    settings = home / "settings.json"
    chosen = json.loads(settings.read_bytes()) if settings.exists() else {}
    state = {
        "shown": {field: reply[field] for field in _SHOWN},
        "saved": {path.name: _last_save(path) for path in home.glob("saves/*.jsonl")},
        "settings": {name: chosen.get(name, usual) for name, usual in _USUAL_SETTINGS.items()},
        "dozing": reply["attention"] == "dozing",
    }
    # A recogniser writes names in small letters.
    return Moment(reply, json.loads(json.dumps(state).lower()), seconds)


def _last_save(journal):
    save = json.loads(journal.read_bytes().splitlines()[-1])["state"]
    return [save["table"], save.get("dice")]
