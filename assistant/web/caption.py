"""Raven's words for a table that cannot be heard: "say undo" becomes "tap Undo"."""

import re

from assistant.dialogue.reply import Options, every_option
from assistant.game.moves import Command
from assistant.language.commands import COMMANDS, Kind
from assistant.web.buttons import Buttons, Words, verb_of

_SAY = re.compile(r"\b([Ss])ay(?: something like)?[,:]? (?:hey Raven, )?")
_BETWEEN = re.compile(r",? or,? (?!say\b)|, ")
_PHRASE = re.compile(r"(?:(?! or\b)[^,.!?])*")
_AFTER_A_COMMAND = ("to", "for", "if", "when")


class Captions:
    def __init__(self, options: Options, make: Buttons, words: Words) -> None:
        self._options, self._make, self._words = options, make, words

    def for_touch(self, sentence: str) -> str:
        """The sentence, with each command that it invites replaced by the name of its button."""
        for spoken, tapped in self._words["touch"].items():
            sentence = re.sub(rf"\b{re.escape(spoken)}\b", tapped, sentence)
        for found in reversed([*_SAY.finditer(sentence)]):
            labels, rest = self._listed(sentence[found.end() :])
            if labels:
                tap, (*others, last) = self._words["page"]["tap"], labels
                tap = tap.capitalize() if found[1].isupper() else tap
                listed = f"{', '.join(others)} or {last}" if others else last
                sentence = f"{sentence[: found.start()]}{tap} {listed}{rest}"
        return sentence

    def _listed(self, text: str) -> tuple[list[str], str]:
        """The buttons for the commands that the text starts by listing, and the rest of it."""
        labels: list[str | None] = []
        start = end = 0
        while found := self._command_at(text, start):
            if found[0].name == "pick" and found[0] not in self._options.moves:
                break  # "say attack, fighter" speaks to a hero
            labels.append(self._label(found[0]))
            end = found[1]
            if not (between := _BETWEEN.match(text, end)):
                break
            start = between.end()
        return [label for label in dict.fromkeys(labels) if label], text[end:]

    def _command_at(self, text: str, start: int) -> tuple[Command, int] | None:
        """The command that starts there, and where it ends. "Say sorry" may be a choice itself."""
        phrase = _PHRASE.match(text, start)
        said = phrase[0].split(" ") if phrase else []
        for length in range(len(said), 0, -1):
            words, after = " ".join(said[:length]), said[length : length + 1]
            if not start and self._options.understand(f"say {words}"):
                return None
            is_whole = not (start and after) or after[0] in _AFTER_A_COMMAND
            if is_whole and (command := self._options.understand(words)):
                return command, start + len(words)
        return None

    def _label(self, command: Command) -> str | None:
        """The button that gives a command or leads to it. None if the screen never has one."""
        options, spec = self._options, COMMANDS[command.name]
        alike = [move for move in options.moves if move.name == command.name]
        if alike and all(verb_of(move) != verb_of(command) for move in alike):
            command = command if command.slots else alike[0]  # "roll again" names no die
        if alike or spec.menu == "tools":
            return self._make.face(command).label
        if spec.menu or any(each.command == command for each in every_option(options.more)):
            return self._words["page"]["more"]
        for group in options.chat:
            if any(each.command == command for each in every_option([group])):
                return group.label.title
        return self._make.face(command).label if spec.kind in (Kind.MOVE, Kind.ANSWER) else None
