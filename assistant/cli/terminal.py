"""The terminal: what was heard, what was said and everyone's health, or the same as JSON."""

import json
import sys
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from assistant.dialogue.reply import Reply
from assistant.language.typed import LONGEST_LINE

_BAR = 10
_LONGEST_READ = 8 * LONGEST_LINE  # bytes; the rest of a line is skipped
_NOT_TALLIED = ("hero", "kind", "colour", "name", "monster", "label", "power_ready", "hp", "max_hp")


def typed_lines() -> Iterator[str]:
    """Standard input, less blank lines. No bytes and no length of line can upset it."""
    if sys.stdin is None:
        return
    # A reader of its own: a thread left waiting on `sys.stdin` would abort Python at exit.
    keyboard = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    while line := keyboard.readline(_LONGEST_READ):
        rest = line
        while len(rest) == _LONGEST_READ and not rest.endswith(b"\n"):
            rest = keyboard.readline(_LONGEST_READ)
        if text := line.decode("utf-8-sig", errors="replace").strip():
            yield text


class JsonLines:
    """One line at the start, and one for each input and a stick's news. Reminders get none."""

    def __init__(self) -> None:
        self._started = False

    def __call__(self, reply: Reply) -> None:
        if reply.heard is not None or reply.from_service or not self._started:
            print(json.dumps(reply.as_json()), flush=True)
        self._started = True


class PlainText:
    def __init__(self) -> None:
        self._console = Console(highlight=False, soft_wrap=True)
        self._view: object = None

    def __call__(self, reply: Reply) -> None:
        show = self._console.print
        if reply.heard:
            show(Text(f"> {reply.heard}", "cyan"))
        if reply.say:
            show(Text(reply.say, "bold" if reply.ok else "yellow"))
        if reply.view != self._view:
            self._view = reply.view
            for piece in [*reply.view.heroes, *reply.view.monsters]:
                show(self._piece(piece, reply.turn))
        if reply.attention == "dozing":
            show(Text('  Dozing. Say "hey Raven", or type.', "dim"))

    def _piece(self, piece: dict[str, object], turn: str | None) -> Text:
        who = str(piece.get("hero") or piece.get("label") or piece["monster"]).replace("_", " ")
        hp, most = int(str(piece["hp"])), int(str(piece["max_hp"]))
        full = min(_BAR, -(-hp * _BAR // most))
        filled, empty = "\u2588\u2591" if self._console.encoding.startswith("utf") else "#."
        name = f"{piece['name']}, {who}" if piece.get("name") else who
        values = {k: ", ".join(v) if isinstance(v, list) else v for k, v in piece.items()}
        if piece.get("power_ready") is False:
            values["power"] = "used"
        shown = {k: v for k, v in values.items() if k not in _NOT_TALLIED and v not in (None, "")}
        tallies = "".join(f"  {k} {v}" for k, v in shown.items())
        return Text.assemble(
            f"  {'*' if piece.get('hero') == turn else ' '} {name:<18} ",
            (filled * full + empty * (_BAR - full), "green" if "hero" in piece else "red"),
            f" {hp:>2}/{most} HP",
            (tallies, "dim"),
        )
