"""Turns each reply into the display that the page shows."""

import tomllib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from assistant.builtin import GRAMMARS
from assistant.dialogue.reply import Options, Reply, every_option
from assistant.game.view import View
from assistant.messages import sentences
from assistant.pictures import emoji_for, names_in
from assistant.web import rooms
from assistant.web.buttons import Buttons
from assistant.web.caption import Captions
from assistant.web.cue import cue
from assistant.web.menu import Menu
from assistant.web.page_state import PageState

_LONG_QUESTION = 80  # characters; what leads up to a longer one goes with the tale


def _picture_names(view: View, options: Options) -> set[str]:
    labels = [*view.scenery, *view.friends, *options.labels.values()]
    labels += [label for kit in view.kits.values() for label in kit]
    labels += [option.label for option in every_option([*options.chat, *options.more])]
    labels += [room.mark for room in view.rooms if room.mark]
    labels += view.goal.chapters if view.goal else []
    pictures = {*(label.picture for label in labels), *(room.picture for room in view.rooms)}
    return {name for each in (*pictures, *view.faces.values()) for name in names_in(each or "")}


class Presenter:
    def __init__(self, page: PageState) -> None:
        self._page = page
        self._words = tomllib.loads((GRAMMARS / "screen.toml").read_text("utf-8"))
        self._caption: Mapping[str, object] = {}
        self._fallen: list[dict[str, object]] = []
        self._before: Reply | None = None

    def __call__(self, reply: Reply) -> None:
        if (options := reply.options) is None:
            raise ValueError("the conversation was not told that there is a screen")
        said, view = sentences(reply.speech), reply.view
        make = Buttons(reply, options, self._words)
        if said and not reply.is_remark:  # a remark, or dozing off, leaves the caption standing
            self._caption = self._captioned(reply, Captions(options, make, self._words))
        self._fallen, self._before = self._dice_on_table(reply, options), reply
        display = {
            "words": self._words["page"],
            "hints": self._words["controls"],
            "game": reply.game,
            "caption": self._caption,
            "pinned": " ".join(options.pinned),
            "remark": said if reply.is_remark else [],
            "turn": reply.turn,
            "over": reply.turn is not None and not (reply.offers or reply.roll),
            "roll": reply.roll,
            "fallen": self._fallen,
            "outcome": reply.outcome,
            "heroes": make.heroes,
            "monsters": make.monsters,
            "tallies": view.tallies,
            "foe": view.foe,
            "sidekick": view.sidekick,
            "counted": view.counted,
            "scenery": list(map(asdict, view.scenery)),
            "backdrop": view.backdrop,
            "rooms": rooms.drawn(view.rooms, self._words),
            "goal": view.goal and asdict(view.goal),
            "friends": list(map(asdict, view.friends)),
            "kits": {hero: list(map(asdict, kit)) for hero, kit in view.kits.items()},
            "emoji": emoji_for(sorted(_picture_names(view, options))),
            "cue": cue(reply, options, make).as_json(),
            **Menu(reply, options, self._words).as_json(),
        }
        self._page.command_for = options.command_for
        self._page.show(display, reply.number)

    def _captioned(self, reply: Reply, captions: Captions) -> dict[str, Any]:
        """The question is apart from the tale, so that it can stay in view above its answers."""
        tale, question = sentences(reply.speech), [*reply.question]
        while len(" ".join(question)) > _LONG_QUESTION and question[1:] and "?" not in question[0]:
            question.pop(0)
        tale = tale[: len(tale) - len(question)] if tale[-len(question) :] == question else tale
        return {
            "number": reply.number,
            "heard": reply.heard,
            "understood": reply.understood,
            "ok": reply.ok,
            "voice": [tale, question],
            "touch": [
                [s if s in reply.story else captions.for_touch(s) for s in part]
                for part in (tale, question)
            ],
        }

    def _dice_on_table(self, reply: Reply, options: Options) -> list[dict[str, object]]:
        """Dice stay until the game moves on. A re-roll joins the dice that were kept."""
        if options.kept_dice:
            return [{"dice": f"{len(options.kept_dice)}dF", "faces": options.kept_dice}]
        fallen: list[dict[str, object]] = []
        for roll in reply.rolled:
            again = fallen and str(roll["dice"]).endswith("F")
            fallen = [roll] if again else [*fallen, roll]
        before = self._before
        if fallen or not (before and before.options):
            return fallen
        unmoved = (before.view, before.roll, before.turn) == (reply.view, reply.roll, reply.turn)
        return self._fallen if unmoved or (before.options.kept_dice and not reply.roll) else []
