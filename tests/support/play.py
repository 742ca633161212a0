"""Raven in the test's own process, and the real command beside it."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from assistant.cli import flags
from assistant.dialogue.conversation import Conversation
from assistant.messages import Heard, Transcript
from assistant.progress.games import library_in

ROOT = Path(__file__).parents[2]
RAVEN = [sys.executable, "-c", "from assistant.cli.main import main; main()"]


def start_game(
    home,
    game,
    heroes=None,
    *,
    dice=None,
    settings=(),
    seed=1,
    new=True,
    screen=False,
    matcher=None,
    content=None,
    **more,
):
    """A conversation, and its first reply. Arguments are as on the command line.

    `content` is another library's loader, which saves reading the rules and words again.
    """
    library = library_in(home)
    library.content = content or library.content
    start = flags.start_options(library, game, heroes, settings, new=new)
    start = replace(start, dice=dice, seed=seed)
    conversation = Conversation(library, start, matcher, screen=screen, **more)
    return conversation, conversation.start()


def spoken_as(words, probability=1.0):
    """What the listener gives for these words. Under a half or so, Raven asks about them."""
    completeness = "complete" if probability > 0.5 else "doubtful"
    return Heard(words, 0, (Transcript(words, probability),), completeness)


def say(conversation, *lines, spoken=False):
    """Says lines that must all be accepted, and returns the last reply."""
    for line in lines:
        reply = conversation.hear(spoken_as(line)) if spoken else conversation.answer(line)
        assert reply.ok, f"{line!r}: {reply.say}"
    return reply


def raven(home, *arguments, typed=b"", **options):
    return subprocess.run(
        [*RAVEN, *map(str, arguments), "--home", str(home)],
        input=typed if isinstance(typed, bytes) else "".join(f"{t}\n" for t in typed).encode(),
        capture_output=True,
        cwd=ROOT,
        timeout=300,
        check=False,
        **options,
    )


def json_lines(finished):
    assert finished.returncode == 0, finished.stderr.decode()
    return [json.loads(line) for line in finished.stdout.splitlines()]
