"""All that can be tapped just now. Each tap is a sentence, so the page needs to know no rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from assistant.dialogue.reply import ChatOption, Options, Reply
from assistant.game.moves import Command
from assistant.language.commands import COMMANDS
from assistant.pictures import names_in
from assistant.web.buttons import Button, Buttons, Words, gathered, untargeted, verb_of
from assistant.web.pad import by_tens, pad, pips
from assistant.web.pieces import Piece, is_about, spaced

_LONGEST_LINE = 100  # letters of a typed question or idea


class Menu:
    def __init__(self, reply: Reply, options: Options, words: Words) -> None:
        self._reply, self._options, self._words = reply, options, words
        self._make = Buttons(reply, options, words)

    def as_json(self) -> dict[str, Any]:
        rolls = [command for command in self._options.moves if command.name == "roll"]
        parts = {
            "moves": self._moves(),
            "ways": [self._way(command) for command in self._options.moves if command.has("room")],
            "pad": pad(rolls, self._make, self._words) if self._reply.roll else [],
            "pips": pips(self._options.pips, self._make, self._words),
            "extras": self._verbs(self._under(None)),
            "chat": [self._option(option) for option in self._options.chat],
            "more": self._more(),
            "tools": self._plain(reversed(self._under("tools"))),
        }
        return {part: [button.as_json() for button in parts[part]] for part in parts}

    def _under(self, menu: str | None, *names: str) -> list[Command]:
        found = [c for c in self._options.others if COMMANDS[c.name].menu == menu]
        return [command for command in found if not names or command.name in names]

    def _moves(self) -> list[Button]:
        buttons = self._make.moves([c for c in self._options.moves if self._is_in_the_tray(c)])
        if naming := self._options.naming:
            buttons.insert(-1 if naming.name == "name" else len(buttons), self._namer(naming))
        return buttons

    def _is_in_the_tray(self, move: Command) -> bool:
        """A room is tapped on the map, so only one that Raven has named needs a button too."""
        if move.has("room"):
            named = self._options.prompt.facts.get("choices")
            return isinstance(named, tuple) and self._make.sentence(move) in named
        return move.name != "roll"

    def _way(self, command: Command) -> Button:
        return self._make.plain(command, aims_at=[f"rooms/{command.number('room')}"])

    def _option(self, option: ChatOption, row: int | None = None) -> Button:
        label, is_typed = option.label, bool(option.command and option.command.has("typed"))
        return Button(
            str(label.title),
            [label.icon] if label.icon else [],
            say=option.sentence or None,
            buttons=[self._option(each, n) for n, more in enumerate(option.rows) for each in more],
            pictures=names_in(label.picture or ""),
            faces=[int(label.title)] if label.title and label.title.isdecimal() else (),
            hint=self._make.hint(f"chat.{label.icon}"),
            takes_name=is_typed,
            longest=_LONGEST_LINE if is_typed else None,
            row=row,
        )

    def _more(self) -> list[Button]:
        adjustments = sorted(self._under("voice", "adjust"), key=_quieter_first)
        names = [command for command in self._options.name_openers if command.name == "name"]
        namers = [self._make.aimed(self._namer(command), command) for command in names]
        games = [command for command in self._under("games") if command.name != "chapter"]
        folders = {
            "correct": self._corrections(),
            "heroes": [
                *self._verbs(self._under("heroes", "join", "leave")),
                *self._folder("name", namers),
            ],
            "rules": [
                *self._choices(self._under("rules", "preset")),
                *self._settings("rules", "set"),
            ],
            "dice": self._choices(self._under("dice")),
            "voice": [*self._choices(adjustments), *self._settings("voice", "prefer")],
            "box": self._plain(self._under("box")),
            "chapters": self._plain(self._under("games", "chapter")),
            "games": self._plain(sorted(games, key=_endings_first)),
        }
        opened = [folder for name in folders for folder in self._folder(name, folders[name])]
        return [
            *opened,
            *map(self._option, self._options.more),
            *self._plain(self._under("more")),
        ]

    def _folder(self, name: str, buttons: Sequence[Button]) -> list[Button]:
        label, hint = self._words["folders"][name], self._make.hint(f"folder.{name}")
        return [Button(label, [name], buttons=buttons, hint=hint)] if buttons else []

    def _plain(self, commands: Iterable[Command]) -> list[Button]:
        return [self._make.plain(command) for command in commands]

    def _choices(self, commands: Iterable[Command]) -> list[Button]:
        in_force = self._options.in_force
        return [self._make.plain(c, chosen=c in in_force, stays=True) for c in commands]

    def _verbs(self, commands: Iterable[Command]) -> list[Button]:
        return [self._make.verb(verb) for verb in gathered(commands, verb_of)]

    def _namer(self, command: Command) -> Button:
        return Button(
            self._words["commands"][f"type_{command.name}"],
            ["name"],
            say=self._options.name_openers[command],
            hint=self._make.hint(command.name),
            takes_name=True,
            longest=self._options.longest[command.name],
            capitals=command.name == "name",
        )

    def _settings(self, menu: str, name: str) -> list[Button]:
        by_setting = gathered(self._under(menu, name), lambda command: command.word("setting"))
        return [self._setting(str(group[0].word("setting")), group) for group in by_setting]

    def _setting(self, setting: str, commands: Sequence[Command]) -> Button:
        words, buttons = self._words["settings"], []
        for command in commands:
            value, chosen = str(command.word("value")), command in self._options.in_force
            label = words.get(f"{setting}.{value}", spaced(value))
            icons = [f"{setting}.{value}", value, setting]
            button = self._make.plain(command, label=label, icons=icons, chosen=chosen, stays=True)
            buttons.append(replace(button, hint=self._make.hint(icons[0], setting)))
        note = next((button.label for button in buttons if button.chosen), None)
        label, hint = words.get(setting, spaced(setting)), self._make.hint(setting)
        return Button(label, [setting, "rules"], buttons=buttons, note=note, hint=hint)

    def _corrections(self) -> list[Button]:
        """For each piece, what can be counted, and then each count."""
        by_target: dict[Command, dict[str, list[Command]]] = {}
        for command in self._under("correct"):
            [(slot, _)] = untargeted(command).slots
            by_target.setdefault(command.but(**{slot: None}), {}).setdefault(slot, []).append(
                command
            )
        buttons, label = {}, self._words["commands"]["fix"]
        for piece in [*self._make.heroes, *self._make.monsters]:
            if named := [about for about in by_target if is_about(about, piece)]:
                about = max(named, key=lambda about: len(about.slots))
                counts = [
                    self._counts(slot, keys, piece) for slot, keys in by_target[about].items()
                ]
                inside = counts if len(counts) > 1 else counts[0].buttons
                opener = Button(label, ["correct"], buttons=inside, hint=self._make.hint("correct"))
                buttons[about] = self._make.aimed(opener, about)
        return list(buttons.values())

    def _counts(self, slot: str, commands: Sequence[Command], piece: Piece) -> Button:
        token = "hand" if slot == "hp" and "deck" in piece else slot
        keys = [
            Button(str(n), [token], self._make.sentence(c), faces=[n], chosen=piece.get(slot) == n)
            for n, c in sorted({c.number(slot): c for c in commands}.items())
        ]
        return Button(self._words["page"].get(token, token), [token], buttons=by_tens(keys))


def _quieter_first(command: Command) -> tuple[bool, bool]:
    return command.word("what") != "volume", command.word("by") == "up"


def _endings_first(command: Command) -> int:
    return list(COMMANDS).index(command.name)
