"""Reads a call of number dice: which of the numbers said are on the dice."""

from dataclasses import dataclass

from assistant.game.dice import Dice
from assistant.game.moves import Command
from assistant.language.matcher.lexicon import lexicon, words
from assistant.language.matcher.tokens import Tokens, kind_at, mentions, word_at


@dataclass(frozen=True)
class Call:
    command: Command
    sure: bool = True  # False if the words could as well mean another roll


def after_last_repair(tokens: Tokens, *kinds: str) -> Tokens:
    """The words from the last "no wait" that has something to put in place."""
    values = [place for place, t in enumerate(tokens) if t.kind in kinds and not t.negated]
    repairs = [
        place for place, t in enumerate(tokens) if t.repair and values and place < values[-1]
    ]
    return tokens[repairs[-1] + 1 :] if repairs else tokens


def read_numbers(tokens: Tokens, dice: Dice) -> Call | None:
    tokens = after_last_repair(tokens, "number")
    places = [place for place in range(len(tokens)) if _may_be_rolled(tokens, place)]
    if not places:
        return None
    if dice.count > 1:
        return _several_dice(tokens, places, dice)
    return _one_die(tokens, places, dice)


def _may_be_rolled(tokens: Tokens, place: int) -> bool:
    token, before, after = tokens[place], word_at(tokens, place - 1), word_at(tokens, place + 1)
    if token.kind != "number" or token.negated or kind_at(tokens, place + 1) == "die":
        return False
    if after in words("units") or mentions(tokens[max(0, place - 2) : place], "before_a_target"):
        return False
    if token.text != "one":
        return True
    # "This one's a four", "one is a three", "a two on one".
    is_pronoun = before in words("before_pronoun_one") or kind_at(tokens, place - 1) == "nth"
    if before == "on" and word_at(tokens, place - 2) in words("before_on_a_face"):
        is_pronoun = False
    return not is_pronoun and (after not in words("after_pronoun_one") or before == "a")


def _one_die(tokens: Tokens, places: list[int], dice: Dice) -> Call | None:
    """The face, where a player gives a bonus or a total as well."""
    places = [p for p in places if word_at(tokens, p - 1) not in ("plus", "minus")]
    if not places:
        return None
    faces = [place for place in places if _is_called_the_face(tokens, place)]
    number = int(tokens[(faces or places)[0]].value)
    others = {int(tokens[place].value) for place in faces or places} - {number}
    has_bonus = mentions(tokens, "bonus")
    if faces:
        sure = not others
    elif others:
        sure = has_bonus or (mentions(tokens, "total") and number < min(others))
    else:
        # "A dirty twenty" and "fifteen with my bonus" are totals, which hide the face.
        hides_face = mentions(tokens, "not_natural") or (has_bonus and mentions(tokens, "with"))
        sure = not hides_face and not _denies_natural(tokens)
    return Call(Command.of("roll", number=number), sure)


def _denies_natural(tokens: Tokens) -> bool:
    return any(
        token.text == "natural" and "not" in (word_at(tokens, p - 1), word_at(tokens, p - 2))
        for p, token in enumerate(tokens)
    )


def _is_called_the_face(tokens: Tokens, place: int) -> bool:
    before = [word_at(tokens, place - back) for back in (2, 1)]
    after = [word_at(tokens, place + ahead) for ahead in (1, 2, 3)]
    natural = before[1] == "natural" or (
        after[0] == "natural" and kind_at(tokens, place + 2) != "number"
    )
    on_the_die = after[:2] == ["on", "the"] and after[2] in ("die", "dice")
    return (natural and not _denies_natural(tokens)) or on_the_die or "rolled" in before


def _several_dice(tokens: Tokens, places: list[int], dice: Dice) -> Call:
    faces = _faces(tokens, places, dice.count)
    if len(faces) == dice.count + 1 and sum(faces[:-1]) == faces[-1]:
        faces = faces[:-1]
    elif len(faces) == dice.count + 1 and sum(faces[1:]) == faces[0]:
        faces = faces[1:]
    elif faces == faces[: dice.count] * 2:
        faces = faces[: dice.count]
    elif len(set(faces)) == 1 and faces[0] > dice.sides and not dice.fate:
        faces = faces[:1]
    if len(faces) == 1:
        return Call(Command.of("roll", number=faces[0]))
    return Call(Command.of("roll", face=tuple(faces)), len(faces) <= dice.count)


def _faces(tokens: Tokens, places: list[int], count: int) -> list[int]:
    """Each die's number, with "two fours" and "double six" written out."""
    plurals = lexicon().numbers["plurals"]
    faces: list[int] = []
    for place in places:
        token, before = tokens[place], word_at(tokens, place - 1)
        if token.text in plurals and place - 1 in places:
            times = faces.pop()
        elif before in lexicon().numbers["multiples"]:
            times = lexicon().numbers["multiples"][before]
        else:
            times = count if token.text in plurals else 1
        faces += [int(token.value)] * min(times, count + 1)
    return faces
