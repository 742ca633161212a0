"""Whatever a family does, in whatever order, a finished chapter can be reached and printed."""

import os
import random
import threading
from collections import Counter
from contextlib import suppress

import pytest

from assistant.progress.restore import finish_restoring
from tests.stick.conftest import Box
from tests.support.days import DAYS, write_quest

GAME, PLAY, BACK = "quest-days", "play the days quest", "bring back the last game"
EDITS = [
    {},
    {"days": ["sunday", *DAYS]},
    {"days": [*DAYS, "saturday"]},
    {"days": DAYS[1:]},
    {"days": DAYS[::-1]},
    {"change": ("jump", "hop")},
    {"change": ("_night", "_evening")},
]
ON_THE_SHELF = ("game one", "game two", "game three", "older games")
EVERY_DAY = ["sunday", *DAYS, "saturday"]


class Killed(BaseException):
    pass


class Family:
    def __init__(self, folder, chance, monkeypatch):
        self.home, self.stick, self.chance = folder / "home", folder / "stick", chance
        self.finished = set()  # each game's seed, with the title of a chapter
        self._fuse = None  # changes to the disk until the plug is pulled
        for name in ("replace", "unlink", "fsync"):
            monkeypatch.setattr(os, name, self._fused(getattr(os, name)))
        write_quest(self.home)
        self.box = Box(
            self.home, self.stick, "junior", "wizard", settings=["quest=days"], seed=None
        )

    def _fused(self, change):
        def fused(*arguments, **options):
            if self._fuse is not None and threading.current_thread() is threading.main_thread():
                self._fuse -= 1
                if self._fuse < 0:
                    raise Killed
            return change(*arguments, **options)

        return fused

    def in_play(self):
        active = self.box.conversation.state.active
        if not (active and active.content.id == GAME):
            return set()
        chapters = active.game.view(active.state).goal.chapters
        return {(active.save.seed, chapter.title) for chapter in chapters if chapter.done}

    def say(self, *lines):
        for line in lines:
            self.box.say(line)
            self.finished |= self.in_play()

    def restart(self):
        self._fuse = None
        finish_restoring(self.home)
        self.box = Box(self.home, self.stick, new=False, seed=None)

    def play(self):
        for _ in range(self.chance.randint(1, 5)):
            reply = self.box.reply
            self.say(self.chance.choice(reply.answers or reply.offers[:3] or [PLAY]))

    def start_afresh(self):
        ways = [["same as last time", "yes"], ["new game", "yes", "junior", "rogue", PLAY]]
        self.say(*self.chance.choice(ways))

    def jump(self):
        self.say(f"chapter {self.chance.randint(1, 3)}", "yes")

    def switch(self):
        self.say(self.chance.choice(["play cards", "tell the days story", BACK]), PLAY)

    def undo(self):
        """Taking back a chapter's last move is the one way to unfinish it."""
        state = self.box.conversation.state
        is_a_move, before = not (state.question or state.changes), self.in_play()
        if is_a_move:
            self.finished -= before  # in case the plug is pulled
        self.say("undo")

    def edit(self):
        write_quest(self.home, **self.chance.choice(EDITS))
        self.restart()

    def back_up(self):
        self.box.plug_in()
        self.say("save to the stick")

    def restore(self):
        self.box.plug_in()
        self.say(self.chance.choice(["bring back the backup", "put the old files back"]), "yes")

    def kill(self):
        self._fuse = self.chance.randint(0, 4)
        with suppress(Killed):
            self.chance.choice([self.play, self.start_afresh, self.switch, self.restore])()
        self.restart()

    def reached_by_voice(self):
        """Brings back every game that Raven names, until all that was finished has been seen."""
        self.say("undo" if self.box.conversation.state.question else "status", PLAY, "no")
        seen = self.in_play()
        for _ in range(200):
            if self.finished <= seen:
                break
            self.box.say(BACK)
            while answers := [each for each in self.box.reply.answers if each in ON_THE_SHELF]:
                self.box.say(self.chance.choice(answers))
            seen |= self.in_play()
        return seen

    def printed(self):
        self.back_up()
        books = [page.read_text() for page in self.stick.rglob("*.html")]
        return Counter(day for day in EVERY_DAY for book in books if f". {day}</h2>" in book)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_finished_chapter_can_always_be_reached_and_printed(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr("secrets.randbits", chance.getrandbits)
    family = Family(tmp_path, chance, monkeypatch)
    deeds = [family.start_afresh, family.jump, family.switch, family.undo, family.edit]
    deeds += [family.back_up, family.restore, family.kill]
    for deed in chance.sample(deeds * 3, len(deeds) * 3):
        family.say(PLAY)
        family.play()
        deed()
    write_quest(family.home, EVERY_DAY)
    family.restart()

    finished = set(family.finished)
    assert len({game for game, _ in finished}) > 1
    assert finished <= family.reached_by_voice()
    assert Counter(day for _, day in finished) <= family.printed()
