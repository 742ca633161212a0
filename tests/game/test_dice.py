import pytest

from assistant.game.dice import Dice
from assistant.game.moves import Command, Refused
from assistant.game.rolls import every_roll, read_roll, split_roll


@pytest.mark.parametrize("text", ["1d8+2", "1D8 + 2", "d8+2", " d8 +2 "])
def test_notation_as_people_write_it(text):
    assert Dice.parse(text) == Dice(1, 8, 2)


@pytest.mark.parametrize("text", ["", "8", "0d6", "1d1", "1d8+", "99d6", "two d6"])
def test_bad_notation_is_refused(text):
    with pytest.raises(ValueError, match="dice"):
        Dice.parse(text)


def test_damage_is_never_negative():
    assert Dice.parse("1d4-3").total(1) == 0


@pytest.mark.parametrize("dice", [Dice(1, 20), Dice(4, 4), Dice.of_fate(1), Dice.of_fate(6)])
def test_every_roll_reads_as_itself(dice):
    assert tuple(read_roll(dice, roll) for roll in every_roll(dice)) == every_roll(dice)


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ({"number": 1}, "no_such_sum"),
        ({"face": (5, 1)}, "no_such_face"),
        ({"face": (1, 1, 1)}, "wrong_dice_count"),
        ({"fate": "plus"}, "number_wanted"),
    ],
)
def test_what_two_four_sided_dice_cannot_show(said, reason):
    with pytest.raises(Refused, match=reason):
        read_roll(Dice(2, 4), Command.of("roll", **said))


def test_a_move_and_its_roll_in_one_breath_are_two_commands():
    both = Command.of("attack", monster="wolf", number=12)
    assert split_roll(both) == [Command.of("attack", monster="wolf"), Command.of("roll", number=12)]
