"""Replays the example games in the manual, to fill in what Raven answers.

    <!-- play: junior --heroes fighter; explore -->    starts a game, then types any lines after ;
    | You say | Raven answers |                        each row below is typed, and must be accepted

Later tables on the page carry on with the same game. With --free, rows may be in free wording.
"""

import argparse
import re
import tempfile
from pathlib import Path

from assistant.cli.matcher import open_matcher
from tests.support.play import say, start_game

HEADER = "| You say | Raven answers |"

_flags = argparse.ArgumentParser()
_flags.add_argument("game", nargs="?")
_flags.add_argument("--heroes")
_flags.add_argument("--seed", type=int, default=1)
_flags.add_argument("--set", action="append", default=[], dest="settings")
_flags.add_argument("--free", action="store_const", const=open_matcher, dest="matcher")


def replay(page):
    """The page's text, with today's answers in it."""
    lines, in_table = [], False
    with tempfile.TemporaryDirectory() as home:
        for line in page.splitlines():
            in_table = line == HEADER or (in_table and line.startswith("|"))
            if start := re.fullmatch(r"<!-- play: (.+) -->", line):
                flags, *unseen = start[1].split("; ")
                options = _flags.parse_args(flags.split())
                options.matcher = options.matcher and options.matcher()
                conversation, _ = start_game(Path(home), **vars(options))
                for said in unseen:
                    say(conversation, said)
            elif in_table and line not in (HEADER, "|---|---|"):
                said = line.split("|")[1].strip()
                line = f"| {said} | {say(conversation, said).say} |"
            lines.append(line)
    return "\n".join(lines) + "\n"
