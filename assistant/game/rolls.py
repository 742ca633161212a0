"""Dice as input: what a game asks to have rolled, and how an answer is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Literal

from assistant.game.dice import Dice
from assistant.game.moves import Command, Refused, Word

FATE_FACES = ("plus", "minus", "blank")
_FATE_COUNTS = ("pluses", "minuses", "blanks")
FATE_ON_A_D6 = {1: "minus", 2: "minus", 3: "blank", 4: "blank", 5: "plus", 6: "plus"}
_ROLL_SLOTS = ("number", "face", "fate", *_FATE_COUNTS)


@dataclass(frozen=True)
class RollRequest:
    dice: Dice
    # A hero's own roll; one that the whole table could make; or a blind draw, always Raven's.
    whose: Literal["hero", "table", "draw"]


class DiceMissing(Refused):
    """Ordinary dice stand in for Fate dice, and only some have been called out."""


def draw(choices: int) -> RollRequest:
    """A blind pick among `choices` things, answered with a number from one up."""
    return RollRequest(Dice(1, choices), "draw")


@cache
def every_roll(dice: Dice) -> tuple[Command, ...]:
    if dice.fate:
        falls = combinations_with_replacement(FATE_FACES, dice.count)
        return tuple(Command.of("roll", fate=faces) for faces in falls)
    return tuple(Command.of("roll", number=total) for total in dice.sums)


def as_fallen(dice: Dice, sides_up: Sequence[int]) -> Command:
    """The command for dice that fell with these sides up, counted from one."""
    if dice.fate:
        return Command.of("roll", fate=tuple(FATE_FACES[side - 1] for side in sides_up))
    return Command.of("roll", face=tuple(sides_up))


def split_roll(command: Command) -> list[Command]:
    """A move and its roll said in one breath are two commands."""
    roll = {slot: command.every(slot) for slot in _ROLL_SLOTS if command.has(slot)}
    if command.name == "roll" or not roll:
        return [command]
    return [command.but(**dict.fromkeys(roll)), Command.of("roll", **roll)]


def numbers_in(command: Command) -> tuple[Word, ...]:
    return command.every("face") or command.every("number")


def read_roll(dice: Dice, command: Command) -> Command:
    """The one of `every_roll(dice)` that a player meant."""
    return _read_fate(dice, command) if dice.fate else _read_numbers(dice, command)


def _read_numbers(dice: Dice, command: Command) -> Command:
    faces = [int(face) for face in numbers_in(command)]
    if not faces:
        raise Refused("number_wanted")
    if len(faces) == 1 and dice.count > 1:
        if faces[0] not in dice.sums:
            raise Refused("no_such_sum", roll=faces[0], least=dice.count, most=dice.sums[-1])
    elif len(faces) != dice.count:
        raise Refused("wrong_dice_count", said=len(faces), count=dice.count)
    else:
        _check_faces(faces, dice.sides)
    return Command.of("roll", number=sum(faces))


def _read_fate(dice: Dice, command: Command) -> Command:
    faces = [str(face) for face in command.every("fate")]
    for face, slot in zip(FATE_FACES, _FATE_COUNTS, strict=True):
        faces += [face] * sum(map(int, command.every(slot)))
    if numbers := [int(face) for face in numbers_in(command)]:
        _check_faces(numbers, len(FATE_ON_A_D6))
        if len(numbers) < dice.count:
            raise DiceMissing("dice_missing", said=tuple(numbers), count=dice.count - len(numbers))
        faces = [FATE_ON_A_D6[number] for number in numbers]
    if len(faces) > dice.count:
        raise Refused("wrong_dice_count", said=len(faces), count=dice.count)
    faces += ["blank"] * (dice.count - len(faces))
    return Command.of("roll", fate=tuple(sorted(faces, key=FATE_FACES.index)))


def _check_faces(faces: list[int], sides: int) -> None:
    for face in faces:
        if not 1 <= face <= sides:
            raise Refused("no_such_face", roll=face, most=sides)
