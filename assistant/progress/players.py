"""The people whom Raven remembers from one game to the next, in players.json."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from assistant.game.seats import LONGEST_NAME
from assistant.game.state import OLDEST, Hero, SavedData
from assistant.language.typed import plain_words, printable
from assistant.saves.disk import CannotSave, Unreadable
from assistant.saves.home import Home

FORMAT = 1
FILE = "players.json"


class Player(SavedData):
    name: Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"\p{L}")]
    age: Annotated[int, Field(ge=1, le=OLDEST)] | None = None
    portrait: str | None = None
    heroes: dict[str, str] = {}  # the last kind in each game, the latest game last

    def as_hero(self, game: str, kind: str) -> "Player":
        others = {other: last for other, last in self.heroes.items() if other != game}
        return self.model_copy(update={"heroes": others | {game: kind}})


class _File(BaseModel):
    format: int
    players: object = None


def key_of(name: str) -> str:
    return plain_words(name) or name


class PlayerStore:
    """A file that cannot be used never stops a game. Whoever can still be read from it is kept."""

    def __init__(self, home: Home) -> None:
        self._disk, self.path = home.disk, home.folder / FILE
        self._players: dict[str, Player] = {}
        self._before: dict[str, Player | None] = {}  # each player, as this game found them
        self.trouble: Literal["damaged", "newer"] | None = None
        try:
            self._read(_File.model_validate_json(self.path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValidationError):
            self.trouble = "damaged"
        self._written = self.everyone

    def _read(self, file: _File) -> None:
        if file.format > FORMAT:
            self.trouble = "newer"
            return
        entries = file.players if isinstance(file.players, list) else [None]
        for entry in entries:
            with suppress(ValidationError):
                player = Player.model_validate(entry)
                self.put(player.model_copy(update={"name": printable(player.name)}))
        self.trouble = "damaged" if len(self._players) < len(entries) else None

    @property
    def fault(self) -> str | None:
        """What is wrong with the file, and its cure."""
        if self.trouble == "newer":
            return str(Unreadable.newer(self.path))
        cure = "`raven play` keeps a copy in damaged/, and every player that it can read"
        return f"{self.path} is damaged: {cure}." if self.trouble else None

    @property
    def everyone(self) -> list[Player]:
        """Whoever played or changed last comes last."""
        return list(self._players.values())

    def get(self, name: str | None) -> Player | None:
        return self._players.get(key_of(name)) if name else None

    def put(self, player: Player) -> None:
        self.remove(player.name)
        self._players[key_of(player.name)] = player

    def remove(self, name: str) -> None:
        self._players.pop(key_of(name), None)

    def restore(self, everyone: Sequence[Player]) -> None:
        self._players = {key_of(player.name): player for player in everyone}

    def forget(self, name: str) -> None:
        self.remove(name)
        self._before.pop(key_of(name), None)

    def settle(self) -> None:
        """Another game has come to the table, so no undo there can take a player back."""
        self._before = {}

    def follow(self, game: str, before: Sequence[Hero], after: Sequence[Hero]) -> None:
        """Learns the names, ages and heroes that a move or an undo has changed.

        A name that is put right, or taken back, is not kept unless Raven knew it already.
        """
        was, now = ({key_of(h.name): h for h in heroes if h.name} for heroes in (before, after))
        for key in was.keys() - now.keys():
            if key in self._before and self._before[key] is None:
                self._players.pop(key, None)
        for key, hero in now.items():
            if key in was and (was[key].age, was[key].kind) == (hero.age, hero.kind):
                continue
            known = self._players.get(key)
            first = self._before.setdefault(key, known)
            age = hero.age or (first.age if first else None)
            player = (known or Player(name=str(hero.name))).as_hero(game, hero.kind)
            self.put(player.model_copy(update={"name": hero.name, "age": age}))

    def write_if_changed(self) -> bool:
        """False if it failed. A newer Raven's file is left as it is."""
        is_damaged = self.trouble == "damaged"
        if self.trouble == "newer" or (self.everyone == self._written and not is_damaged):
            return True
        file = {"format": FORMAT, "players": [player.model_dump() for player in self.everyone]}
        try:
            self._disk.replace(self.path, json.dumps(file).encode(), damaged=is_damaged)
        except CannotSave:
            return False
        self._written, self.trouble = self.everyone, None
        return True
