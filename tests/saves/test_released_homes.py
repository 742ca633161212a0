"""Homes that each release wrote, through its own `raven` command. Never edit one to pass.

Beside each home is what its release then printed: `storybook.*` from `raven story`, and
`opened-then-undone.jsonl` from `raven play --text --json`. Journals keep their last three lines.
a06ac2b had no quests and no backups.
"""

import json
import random
import re
import shutil

import pytest

from assistant.cli.story import story
from assistant.progress.backup import Backup
from assistant.progress.games import library_in
from assistant.progress.printing import storybook_of
from assistant.progress.restore import restore
from assistant.progress.selection import saved_game
from assistant.saves.home import Home
from tests.saves.sampler import SAMPLES
from tests.support.homes import play_on, resume, table_of
from tests.support.play import say

RELEASED = sorted(SAMPLES.glob("release-*/*"))
# Two of Raven's own wordings in a06ac2b, and what d2e89b7 printed in their place.
REWORDED = {
    "The closest call? ": "The closest call was when ",
    "held the lantern high": "braved the dark dungeon",
}

each_sample = pytest.mark.parametrize(
    "sample", RELEASED, ids=lambda path: str(path.relative_to(SAMPLES))
)


def home_from(sample, home):
    if (sample / "home").is_dir():
        shutil.copytree(sample / "home", home, dirs_exist_ok=True)
    else:
        restore(Home(home), Backup.unzip((sample / "backup-1.zip").read_bytes()))
    return home


def printed_by_the_release(sample):
    return map(json.loads, (sample / "opened-then-undone.jsonl").read_text("utf-8").splitlines())


def assert_stands_as(reply, released):
    """The JSON may have gained keys since, and the wording may have changed."""
    shown = json.loads(json.dumps(reply.as_json()))
    for key in ("game", "turn", "roll", "offers", "outcome"):
        assert shown[key] == released[key], key
    for key in ("heroes", "monsters"):
        for now, then in zip(shown[key], released[key], strict=True):
            assert then.items() <= now.items()
    assert (released.get("quest") or {}).items() <= (shown.get("quest") or {}).items()


def storybook(home, capsys):
    story(library_in(home), None, None)
    return capsys.readouterr().out.rpartition("\nTo print it")[0]


def book_in_play(home):
    return "\n\n".join(storybook_of(saved_game(library_in(home), None))[1]) + "\n"


@each_sample
def test_a_home_opens_whole_undoes_and_plays_on(tmp_path, sample):
    opened, undone = printed_by_the_release(sample)
    conversation, reply = resume(home_from(sample, tmp_path))
    assert_stands_as(reply, opened)
    assert not conversation.state.active.rewound
    assert not (tmp_path / "damaged").exists()
    assert not (tmp_path / "saves/damaged").exists()

    reply = say(conversation, "undo")
    assert_stands_as(reply, undone)

    replies = play_on(conversation, reply, 8, random.Random(1))
    assert len(replies) > 1
    assert table_of(resume(tmp_path)[1]) == table_of(replies[-1])


@each_sample
def test_a_storybook_reads_as_its_release_printed_it(tmp_path, sample):
    """Both before the home has been played in, and after a move that was taken back."""
    released = (sample / "storybook.txt").read_text("utf-8")
    for old, new in REWORDED.items():
        released = released.replace(old, new)
    assert book_in_play(home_from(sample, tmp_path)) == released
    conversation, reply = resume(tmp_path)
    if reply.offers:
        say(conversation, reply.offers[0], "undo")
    assert book_in_play(tmp_path) == released


def test_a_campaign_that_a_release_had_put_away_is_printed(tmp_path, capsys):
    printed = storybook(home_from(SAMPLES / "release-d2e89b7/backup", tmp_path), capsys)
    assert "Mia the fighter, Saver of Puppies" in printed
    assert re.findall(r"^(\d)\. ", printed, re.MULTILINE) == list("12345678")


@pytest.mark.parametrize(
    "page", sorted(SAMPLES.glob("release-*/*/storybook.html")), ids=lambda page: page.parent.name
)
def test_passages_named_by_checksum_are_still_on_the_page(tmp_path, page, capsys):
    storybook(home_from(page.parent, tmp_path), capsys)
    [printed] = tmp_path.glob("story-*.html")
    released, today = (re.findall("<li>(.*)</li>", p.read_text("utf-8")) for p in (page, printed))
    assert len(released) > 2, "it has more than the two heroes"
    assert today == released
