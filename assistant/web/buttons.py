"""Commands as buttons. A button says a sentence, or opens more buttons."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from assistant.dialogue.reply import Options, Reply
from assistant.game.moves import Command
from assistant.game.view import Label
from assistant.language.commands import TARGET_SLOTS
from assistant.pictures import names_in
from assistant.web.pieces import Piece, is_about, spaced, titled_heroes, titled_monsters

T = TypeVar("T")
Words = Mapping[str, Mapping[str, str]]  # screen.toml
_MOST_ITEMS = 2  # more are gathered under one button


@dataclass(frozen=True)
class Button:
    label: str
    icons: Sequence[str] = ()  # the page draws the first that it has
    say: str | None = None
    buttons: Sequence["Button"] = ()
    pictures: Sequence[str] = ()  # the first that has a drawing is shown in place of the icon
    hero: str | None = None  # the kind whose portrait it bears
    colour: str | None = None
    monster: str | None = None
    twin: int | None = None
    health: int | None = None
    faces: Sequence[int | str] = ()  # the fall of the dice that it stands for
    dice: Sequence[int | str] = ()  # those on the table that it keeps or picks up
    counts_as: str | None = None  # the Fate face of this side of an ordinary die
    cost: Mapping[str, int] = field(default_factory=dict)
    aims_at: Sequence[str] = ()  # pieces that may be tapped instead, as "heroes/0"
    note: str | None = None
    hint: str | None = None  # what it does, which Raven says when it is held down
    chosen: bool = False
    stays: bool = False  # its menu stays open
    takes_name: bool = False  # `say` is finished by what is typed
    longest: int | None = None  # letters that can be typed
    capitals: bool = False  # each word that is typed starts with one
    row: int | None = None  # on the sheet

    def as_json(self) -> dict[str, Any]:
        filled = {k: value for k, value in vars(self).items() if value or type(value) is int}
        return filled | ({"buttons": [b.as_json() for b in self.buttons]} if self.buttons else {})


def gathered(things: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return list(groups.values())


def untargeted(command: Command) -> Command:
    return command.but(**dict.fromkeys(TARGET_SLOTS))


def verb_of(command: Command) -> Command:
    return untargeted(command).but(figure=None)


class Buttons:
    def __init__(self, reply: Reply, options: Options, words: Words) -> None:
        self._options, self._words, self._game = options, words, reply.game
        self.heroes = titled_heroes(reply.view)
        self.monsters = titled_monsters(reply.view, options.names)
        self.mover = next((hero for hero in self.heroes if hero["hero"] == reply.turn), None)

    def sentence(self, command: Command) -> str:
        return self._options.wordings[command][0]

    def hint(self, *keys: str) -> str | None:
        hints = self._words["hints"]
        wanted = [name for key in keys for name in (f"{self._game}/{key}", key)]
        return next((hints[name] for name in wanted if name in hints), None)

    def face(self, command: Command) -> Button:
        """What a command's button shows, whether or not the command has a sentence."""
        bare = verb_of(command)
        values = [str(value) for _, value in bare.slots]
        key = ".".join([bare.name, *values])
        said = self._options.wordings.get(bare, [spaced(" ".join(values or [bare.name]))])[0]
        own = self._options.labels.get(command, Label())
        prices = [self._words["costs"][what].format(count=n) for what, n in own.cost.items()]
        icons = [*([own.icon] if own.icon else []), key, *values, bare.name]
        return Button(
            own.title or self._words["commands"].get(key, said),
            icons[: bool(own.icon)] if own.picture else icons,
            pictures=names_in(own.picture or ""),
            note=own.note,
            cost=own.cost,
            dice=self._options.dice.get(command, ()),
            hint=" ".join(filter(None, [self.hint(icons[0], key, bare.name), *prices])),
        )

    def plain(self, command: Command, **more: Any) -> Button:
        button = replace(self.face(command), say=self.sentence(command))
        if command in self._options.ending:
            sure = Button(self._words["commands"]["sure"], ["yes"], button.say)
            button = replace(button, say=None, buttons=[sure])
        return replace(button, **more)

    def moves(self, commands: Sequence[Command]) -> list[Button]:
        """First the verb, then its target; but a lone verb needs no tap of its own."""
        items = [command for command in commands if command.name == "use"]
        in_bag = items if len(items) > _MOST_ITEMS else []
        verbs = gathered((c for c in commands if c not in in_bag), verb_of)
        buttons = []
        for verb in verbs:
            if verb[0].name == "pick" or len(verb) == len(commands):
                buttons += self._targets(verb)
            else:
                buttons.append(self.verb(verb))
        if in_bag:
            buttons.append(replace(self.face(Command("use")), buttons=[*map(self.plain, in_bag)]))
        return buttons

    def verb(self, commands: Sequence[Command]) -> Button:
        first = commands[0]
        if commands == [untargeted(first)]:
            return self.plain(first)
        targets = self._swaps(commands) if first.has("figure") else self._targets(commands)
        # The price is on the verb, which leaves room for each target's health.
        return replace(self.face(first), buttons=[replace(each, cost={}) for each in targets])

    def _swaps(self, commands: Sequence[Command]) -> list[Button]:
        """First the monster that goes, then the figure that takes its place."""
        buttons = []
        for swaps in gathered(commands, lambda command: command.but(figure=None)):
            figures = [self._from_the_box(self.plain(c), monster=c.word("figure")) for c in swaps]
            buttons.append(self.aimed(replace(self.face(swaps[0]), buttons=figures), swaps[0]))
        return buttons

    def _targets(self, commands: Sequence[Command]) -> list[Button]:
        mover = self.mover if any(command.has("hero") for command in commands) else None
        buttons = []
        for command in commands:
            button = self.plain(command)
            if mover and command == untargeted(command):
                # A move that names nobody, among moves that name heroes, is the mover's own.
                colour = str(mover["colour"]) if mover["colour"] else None
                command = command.but(hero=str(mover["kind"]), colour=colour)
            buttons.append(self.aimed(button, command))
        return sorted(buttons, key=lambda button: [*button.aims_at]) if mover else buttons

    def aimed(self, button: Button, command: Command) -> Button:
        """The button, with the name and portrait of whom the command is about."""
        hero, monster = command.word("hero"), command.word("monster")
        if not (hero or monster):
            return button
        side, pieces = ("heroes", self.heroes) if hero else ("monsters", self.monsters)
        places = [n for n, piece in enumerate(pieces) if is_about(command, piece)]
        choosing_a_hero = command.name == "pick" and not self.mover
        drawing_a_figure = command.name == "swap" and not command.has("figure")
        if not places or command.name == "join" or choosing_a_hero or drawing_a_figure:
            return self._from_the_box(button, hero=hero, monster=monster)
        return replace(
            self.of_piece(button, pieces[places[0]], alone=len(places) == 1),
            note=None if command.name == "pick" else button.label,
            aims_at=[f"{side}/{n}" for n in places],
        )

    def of_piece(self, button: Button, piece: Piece, *, alone: bool = True) -> Button:
        shown: dict[str, Any] = {
            "label": piece["title"],
            "hero": piece.get("kind"),
            "colour": piece.get("colour"),
            "monster": None if piece.get("face") else piece.get("monster"),
            "pictures": names_in(str(piece["face"])) if piece.get("face") else button.pictures,
            "twin": piece["twin"] if alone else None,
            "health": piece["hp"] if self.mover and alone else None,
        }
        return replace(button, **shown)

    def _from_the_box(
        self, button: Button, hero: str | None = None, monster: str | None = None
    ) -> Button:
        label = self._options.names.get(str(monster), spaced(hero or monster))
        return replace(button, label=label, hero=hero, monster=monster)
