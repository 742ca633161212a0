"""The part of a game's state that every game has. It holds ids and changing values only."""

from typing import Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from assistant.game.moves import Command

OLDER = 8  # the age from which a player can be given real stakes
OLDEST = 99


class SavedData(BaseModel):
    model_config = ConfigDict(defer_build=True)

    def clone(self) -> Self:
        """A deep copy; several times quicker than `deepcopy`."""
        return self.model_validate(self.model_dump())


class Hero(SavedData):
    kind: str
    colour: str | None = None  # only two of a kind have colours
    name: str | None = None
    age: int | None = None  # of the player, if they have told Raven
    playing: bool = True  # a hero who leaves keeps their seat number and their deeds

    @property
    def id(self) -> str:
        return f"{self.colour} {self.kind}" if self.colour else self.kind

    @property
    def is_young(self) -> bool:
        """Whether the player is under eight, as is anyone who has given no age."""
        return (self.age or 0) < OLDER

    def named_in(self, command: str) -> Command:
        return Command.of(command, hero=self.kind, colour=self.colour)


class Explorer(Hero):
    """A hero of Junior or Cards, with what the ending needs to know."""

    felled: list[str] = []
    healed: list[int] = []  # the seats of friends
    played: bool = True  # false until their first move; older saves did not keep it


H = TypeVar("H", bound=Hero)


class State(SavedData, Generic[H]):
    phase: str
    heroes: list[H] = []
    settings: dict[str, str] = {}
    turn: int = 0  # a seat: an index into `heroes`
    turns_taken: int = 0
    outcome: Literal["won", "lost", "fled"] | None = None

    @property
    def hero(self) -> H:
        return self.heroes[self.turn]

    @property
    def party(self) -> list[H]:
        return [hero for hero in self.heroes if hero.playing]

    def seats_after(self, seat: int) -> list[int]:
        """The playing seats in turn order, ending with this one."""
        order = [*range(seat + 1, len(self.heroes)), *range(seat + 1)]
        return [other for other in order if self.heroes[other].playing]

    def pass_turn(self) -> None:
        self.turn = self.seats_after(self.turn)[0]
        self.turns_taken += 1
