"""Runs the games written out in tests/transcripts/.

    # a comment
    $ horrified --heroes fighter --dice table     starts Raven; --resume keeps the saved game
    > attack                                      typed, and must be accepted
    ! nine                                        typed, must be refused and change nothing
    ~ seven                                       spoken, and must be accepted
    ? seven                                       spoken, but the listener is not sure of it
    ...                                           nobody speaks until Raven's patience runs out
    * up to eight                                 the last reply must have these words
    - up to six                                   and must not have these
    = goblin.hp=10 roll=1d20 monsters=goblin      facts of the last reply; _ stands for a space

Any other line is what Raven says. After rewording, `python -m tests.support.transcripts [FILE]...`
rewrites those lines, and only those.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.support.play import spoken_as, start_game

FOLDER = Path(__file__).parents[1] / "transcripts"

_flags = argparse.ArgumentParser()
_flags.add_argument("game", nargs="?")
_flags.add_argument("--heroes")
_flags.add_argument("--dice")
_flags.add_argument("--seed", type=int, default=1)
_flags.add_argument("--set", action="append", default=[], dest="settings")
_flags.add_argument("--resume", action="store_false", dest="new")


def _facts(reply):
    shown = reply.as_json()
    facts = {key: shown[key] for key in ("game", "turn", "roll", "outcome", "attention")}
    facts |= {key: ",".join(shown[key]) for key in ("offers", "answers")}
    facts |= {"volume": reply.volume, **reply.view.tallies}
    for group, key in (("heroes", "hero"), ("monsters", "monster")):
        facts[group] = ",".join(piece[key] for piece in shown[group])
        for piece in shown[group]:
            who = piece.get("label", piece[key])
            facts |= {f"{who}.{fact}": value for fact, value in piece.items()}
    return {key.replace(" ", "_"): str(value).replace(" ", "_") for key, value in facts.items()}


def _saves(home):
    return [path.read_bytes() for path in sorted(home.glob("saves/*.jsonl"))]


def _give(conversation, mark, text, home):
    if mark == "? ":
        return conversation.hear(spoken_as(text, 0.3))
    if mark == "..":
        return conversation.quiet()
    before = _saves(home)
    reply = conversation.hear(spoken_as(text)) if mark == "~ " else conversation.answer(text)
    assert reply.ok == (mark != "! "), reply.say
    assert reply.ok or _saves(home) == before, "a refusal changed the save"
    return reply


def _check(reply, mark, text):
    if mark == "= ":
        wanted, facts = dict(pair.split("=") for pair in text.split()), _facts(reply)
        assert {key: facts.get(key) for key in wanted} == wanted, facts
    else:
        assert (text.lower() in reply.say.lower()) == (mark == "* "), reply.say


def replay(path, home):
    """The transcript as Raven would give it today."""
    lines, conversation, reply = [], None, None
    for number, line in enumerate(path.read_text().splitlines(), 1):
        mark, rest = line[:2], line[2:]
        try:
            if mark == "$ ":
                if conversation:
                    conversation.close()
                conversation, reply = start_game(home, **vars(_flags.parse_args(rest.split())))
                lines += [line, reply.say]
            elif mark in ("> ", "! ", "~ ", "? ", ".."):
                given = _give(conversation, mark, rest, home)
                reply = given or reply
                lines += [line, (given and given.say) or "(Raven says nothing.)"]
            elif mark in ("= ", "* ", "- "):
                _check(reply, mark, rest)
                lines.append(line)
            elif not line or line.startswith("#"):
                lines.append(line)
        except AssertionError as error:
            raise AssertionError(f"{path.name}:{number}: {line} -> {error}") from None
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    os.fsync = lambda descriptor: None
    for path in map(Path, sys.argv[1:] or sorted(FOLDER.rglob("*.txt"))):
        with tempfile.TemporaryDirectory() as home:
            try:
                path.write_text(replay(path, Path(home)))
            except AssertionError as error:
                print(f"Not rewritten: {error}")
