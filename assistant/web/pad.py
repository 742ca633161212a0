"""A button for each way that the dice can fall."""

from collections.abc import Mapping, Sequence

from assistant.game.moves import Command
from assistant.web.buttons import Button, Buttons, Words, gathered

_PAD = 30  # numbers; more are offered by tens
_FATE_PAD = 10  # falls of the dice; more are offered by their pluses


def pad(rolls: Sequence[Command], make: Buttons, words: Words) -> list[Button]:
    hint = make.hint("roll")
    keys = [
        Button(sentence, say=sentence, faces=roll.every("fate") or roll.every("number"), hint=hint)
        for roll, sentence in zip(rolls, map(make.sentence, rolls), strict=True)
    ]
    if not rolls or not rolls[0].has("fate"):
        return by_tens(keys)
    if len(keys) <= _FATE_PAD:
        return keys
    return [
        Button(
            words["commands"]["pluses"].format(count=group[0].faces.count("plus")),
            faces=[face if face == "plus" else "unknown" for face in group[0].faces],
            buttons=group,
            hint=hint,
        )
        if len(group) > 1
        else group[0]
        for group in gathered(keys, lambda key: key.faces.count("plus"))
    ]


def pips(faces: Mapping[int, str], make: Buttons, words: Words) -> list[Button]:
    """For ordinary dice in place of Fate dice. The page collects a side for each die."""
    if not faces:
        return []
    sides = [Button(str(n), [f"pips.{n}"], counts_as=face) for n, face in faces.items()]
    return [Button(words["commands"]["pips"], ["pips.5"], buttons=sides, hint=make.hint("pips"))]


def by_tens(keys: list[Button]) -> list[Button]:
    if len(keys) <= _PAD:
        return keys
    spans = [
        (f"{ten[0].faces[0]}\u2013{ten[-1].faces[0]}", ten)
        for ten in gathered(keys, lambda key: max(0, int(key.faces[0]) - 1) // 10)
    ]
    return [Button(span, faces=[span], buttons=ten) for span, ten in spans]
