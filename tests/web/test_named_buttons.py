"""Whatever Raven tells a player to say is a button, in every wording of every prompt."""

import errno
import random
import re
import shutil
import tomllib
from dataclasses import replace
from unittest.mock import patch

import pytest

from assistant.builtin import GRAMMARS
from assistant.language.script import key_for
from assistant.messages import sentences
from assistant.saves.disk import CannotSave
from assistant.story.composer import narrator_for
from assistant.web.buttons import Buttons
from tests.players.conftest import SAMPLE
from tests.stick.conftest import Box
from tests.web.support import every_button
from tests.web.test_caption import captions_of
from tests.web.test_menu import WORDS

pytestmark = pytest.mark.slow

_BY_VOICE_ALONE = {"ask_sound_number"}  # it tests the microphone
_LABELS = """() => [...document.querySelectorAll("button:not([inert] *) .label :is(span, small)")]
  .map((words) => words.firstChild.data)"""
_SAY = re.compile(r"(?<!Did you )\bsay\b", re.IGNORECASE)
_TAP = re.compile(r"\b(?:[Tt]ap) ([^.!?]*)")
_OR = re.compile(r",? or,? (?:just )?(?:tap )?|, ")
# These tell of a kind of button, or go on with the sentence.
_NO_NAME = re.compile(
    r"(the|its|what|any|each|which|both|a hero|another(?! mission| tale)|your"
    r"|like|roll your|and|type|if|for|now|choose)\b"
)


def unfound(text, labels):
    """The buttons that a caption names, and that have none of these labels."""
    known = tuple(label.lower().removeprefix("the ") for label in labels)
    named = [part for found in _TAP.findall(text) for part in _OR.split(found.lower())]
    return [name for name in named if not (name.startswith(known) or _NO_NAME.match(name))]


def leads_to(command, meant):
    return command and meant and command.name == meant.name and {*meant.slots} <= {*command.slots}


class Audit:
    """Plays, and draws each prompt the first time that a game asks it."""

    def __init__(self, finger, homes):
        self.finger, self.raven, self.homes = finger, finger.raven, homes
        self.chance, self.seen, self.faults = random.Random(1), set(), []
        self.told, self.labels = set(), set()  # other lines may name a button that comes later

    def start(self, game, heroes=None, *settings, home=None, **more):
        home = self.homes / (home or str(len(self.seen)))
        self.raven.start(home, game, heroes, settings=settings, **more)
        self.look(self.raven.conversation, self.raven.reply)

    def type(self, *lines):
        for line in lines:
            self.raven.reply = self.raven.conversation.answer(line)
            self.look(self.raven.conversation, self.raven.reply)

    def buy(self):
        options = self.raven.reply.options
        self.type(options.wordings[options.moves[0]][0])

    def play(self, most=400, *, boldly=False):
        """At random, or boldly by the game's own advice, until it is over or rests."""
        self.type("help")
        for _ in range(most):
            reply, state = self.raven.reply, self.raven.conversation.state
            if reply.outcome or reply.options.prompt.name == "ask_resting":
                return
            offers, active = reply.answers or reply.offers, state.active
            advice = boldly and active.game.advice(active.state)
            chosen = offers[0] if boldly else self.chance.choice(offers)
            self.type(state.book.sentence(advice) if advice else chosen)

    def look(self, conversation, reply):
        state, captions = conversation.state, captions_of(reply)
        own = {*sentences(reply.speech)} - {*reply.story, *reply.question}
        self.told |= {captions.for_touch(line) for line in own if _SAY.search(line)}
        make = Buttons(reply, reply.options, WORDS)
        self.labels |= {make.face(move).label for move in reply.options.moves}
        key = key_for(state.content.script.lines, reply.options.prompt)
        if key and (mark := (reply.game, state.content.quest_id, key)) not in self.seen:
            self.seen.add(mark)
            self.raven.show(reply)
            self.finger.catch_up()
            self._read(state, reply, key)

    def _read(self, state, reply, key):
        labels, options = self.finger.page.evaluate(_LABELS), reply.options
        self.labels |= {*labels}
        narrator = narrator_for(state.content, {}, state.heroes, state.profile)
        choices = [narrator.words(c, "said") for c in options.prompt.facts.get("choices", ())]
        heroes = [hero.name or hero.id for hero in state.heroes]  # "tap attack, fighter"
        for wording in state.content.script.lines[key]:
            said = narrator.line(replace(options.prompt, wordings=(wording,)))
            text = " ".join(map(captions_of(reply).for_touch, said))
            is_a_choice = any(map(_SAY.search, choices))  # as in "say you taste of sprouts"
            if lacking := unfound(text, [*labels, *heroes]) + (
                [] if is_a_choice else _SAY.findall(text)
            ):
                self.faults.append((key, text, lacking))
        display = self.raven.display()
        tray = every_button(display["moves"], display["pad"], display["extras"])
        commands = [options.command_for(button["say"]) for _, button in tray]
        for choice in {*choices} - {*map(str.lower, labels)}:
            if not any(leads_to(command, options.understand(choice)) for command in commands):
                self.faults.append((key, choice))


def setting_up(audit):
    audit.start(None, home="set-up")
    audit.type("play junior", "wizard", "no", "that's everyone", "classic", "explore")
    audit.type("flee", "no", "quit", "no", "new game", "no")
    audit.start("junior", home="set-up")
    (audit.homes / "players").mkdir()
    shutil.copy(SAMPLE, audit.homes / "players")
    audit.start("junior", home="players")
    audit.type("Mia and Leo are playing", "classic", "explore", "forget Leo", "no")
    audit.type("Mia and Sam are playing", "rogue", "no")
    audit.start("junior", home="players")


def games(audit):
    audit.start("junior", "fighter,wizard", "preset=everything_on")
    audit.type("the fighter has nine treasure", "the wizard has nine treasure", "explore")
    audit.type("fight", "minus minus")
    audit.play()
    audit.start("junior", "fighter")
    audit.type("the fighter has zero", "flee", "yes")
    audit.start("horrified", "fighter,wizard")
    audit.play(20)
    audit.type("we're done", "yes")
    audit.start("cards", "fighter,wizard")
    audit.type("next", "play the card Careful Attack", "never mind")
    audit.play(150)
    audit.start("cards", "fighter", "tutorial=off")
    audit.type("gentle monsters", "end turn", "no")
    while audit.raven.reply.view.monsters:
        audit.type(f"the {audit.raven.reply.view.monsters[0]['label']} has zero")
    audit.play(3, boldly=True)


def quests(audit):
    audit.start("junior", "fighter,wizard", "preset=quest")
    audit.type("my lucky penny", "yes", "chapter three", "no", "we have five minutes")
    audit.play(boldly=True)
    audit.type("carry on")
    for _ in range(5):
        audit.play(boldly=True)
        while audit.raven.reply.options.prompt.name == "ask_shop":
            audit.buy()
        audit.type("next chapter")
    audit.start("junior", "wizard", "preset=story", "chapter=8")
    audit.play()
    for _ in range(5):
        audit.start("junior", "wizard", "preset=story", home="shelf")
        audit.play()
        audit.buy()
        audit.type("bring back the last game", "no")


def episodes(audit):
    audit.start("junior", "wizard", "preset=tale")
    audit.play()
    audit.start("junior", "fighter,wizard", "preset=mission")
    audit.play(boldly=True)
    audit.start("junior", "fighter,wizard", "preset=mission", "ages=9,9")
    audit.play()


def the_box(audit):
    box = Box(audit.homes / "box", audit.homes / "stick", "horrified", "fighter")
    rules = box.stick / "Raven/rules/horrified.toml"

    def plug_in(*lines):
        box.plug_in()
        for line in lines:
            audit.look(box.conversation, box.reply)
            box.say(line)

    plug_in("no")
    rules.parent.mkdir(parents=True)
    rules.write_text("monsters.goblin.hp = 17\n")
    plug_in("save to the stick")
    plug_in("no")
    rules.unlink()
    box.say("fight")
    plug_in("save to the stick")
    plug_in("bring back the backup", "no")
    audit.start("junior", "wizard")
    full = CannotSave(audit.homes, OSError(errno.ENOSPC, "No space left on device"))
    with patch.object(type(audit.raven.conversation.state), "commit", side_effect=full):
        audit.type("explore")


def test_every_prompt_that_names_a_button_finds_it(play, tmp_path):
    audit = Audit(play(None), tmp_path)
    for walk in (setting_up, games, quests, episodes, the_box):
        walk(audit)
    spoken = [tomllib.loads(p.read_text("utf-8"))["lines"] for p in GRAMMARS.glob("spoken/*.toml")]
    prompts = {k: str(v) for lines in spoken for k, v in lines.items() if k.startswith("ask_")}
    naming = {key for key, wordings in prompts.items() if _SAY.search(wordings)}
    assert naming - {key for *_, key in audit.seen} == _BY_VOICE_ALONE
    assert audit.faults == []
    assert [text for text in audit.told if unfound(text, audit.labels)] == []
