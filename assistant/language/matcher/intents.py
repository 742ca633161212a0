"""From an intent and the words of its clause to a command that this game has."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from assistant.game.dice import D20, Dice
from assistant.game.moves import Command
from assistant.language.commands import COMMANDS
from assistant.language.grammar import command_of
from assistant.language.matcher import free_text, slots
from assistant.language.matcher.context import Context
from assistant.language.matcher.dice_calls import Call, read_numbers
from assistant.language.matcher.fate_calls import read_fate
from assistant.language.matcher.lexicon import intent
from assistant.language.matcher.tokens import Tokens, content_words, mentions, said, text_of
from assistant.language.phrasebook import Phrasebook

ROLLS = ("roll", "roll_damage")
_MOST_PLACES = 5  # options that can be asked for as "the second one"


def command_for(label: str, tokens: Tokens, context: Context) -> Command | None:
    """None if the game has no such command, or the words lack something that it needs."""
    if label in ROLLS:
        if label == "roll_damage" and context.roll == D20 and not any(t.repair for t in tokens):
            return None
        call = read_roll(tokens, context.roll, context)
        return call.command if call else None
    if label == "dictation" or (label == "name" and context.dictation and not said(tokens, "hero")):
        return _dictated(tokens, context)
    if label == "wording":
        return next((token.command for token in reversed(said(tokens, "wording"))), None)
    if label == "by_place":
        return _by_place(tokens, context)
    if text_of(tokens) in intent(label).not_alone:
        return None
    if answer := intent(label).answers.get(context.asked):
        return Command(answer)
    if context.cue[0] in intent(label).settings:
        return Command(intent(label).commands[0]).but(**_slots(label, tokens, context))
    commands = list(_possible(label, tokens, context))
    offered = [c for c in commands if c in context.offered] + list(filter(context.offers, commands))
    return next(iter(offered if intent(label).only_if_offered else offered + commands), None)


def after_withdrawal(tokens: Tokens, context: Context) -> Command | None:
    """What must be done about a change of mind: a no, an undo, or else nothing."""
    if context.cue[1] in ("sure", "check"):
        return Command("no")
    # "I don't want to fight", when Raven is waiting for that fight's roll.
    move = context.asked.removeprefix("ask_")
    is_begun = context.roll is not None and not context.offers(Command(move))
    is_refused = f"i do not want to {move}" in text_of(tokens)
    return Command("undo") if is_begun and is_refused and move in COMMANDS else None


def read_roll(tokens: Tokens, dice: Dice | None, context: Context) -> Call | None:
    """Without `dice`, the roll follows a move in the same breath, so it is the game's usual one."""
    if "fate" in context.book.fillings and (dice is None or dice.fate):
        return read_fate(tokens, dice or Dice.of_fate(2))
    return read_numbers(tokens, dice or D20)


def _slots(label: str, tokens: Tokens, context: Context) -> slots.Slots:
    read = (slots.READERS[reader](tokens, context) for reader in intent(label).slots)
    return {slot: value for found in read for slot, value in found.items() if value is not None}


def _possible(label: str, tokens: Tokens, context: Context) -> Iterator[Command]:
    meaning = intent(label)
    filled = _slots(label, tokens, context)
    needed = [slot for slot in filled if slot in meaning.needs]
    if meaning.needs and not needed:
        return
    for key in meaning.commands[bool(meaning.settings) :]:
        if command := _fitted(command_of(key), filled, needed, context.book):
            yield command
    if label.startswith("ask") or label == "story_question":
        yield Command.of("ask", topic="unknown")


def _fitted(
    command: Command, filled: slots.Slots, needed: list[str], book: Phrasebook
) -> Command | None:
    """The command with as many of the slots as the phrasebook has a sentence for."""
    optional = [slot for slot in filled if slot not in needed]
    for size in range(len(optional), -1, -1):
        for kept in combinations(optional, size):
            fitted = command.but(**{slot: filled[slot] for slot in (*needed, *kept)})
            if fitted.but(name=None, age=None) in _commands(book):
                return fitted
    return None


@lru_cache(maxsize=8)
def _commands(book: Phrasebook) -> frozenset[Command]:
    return frozenset(command.but(name=None) for command in book.commands)


def _dictated(tokens: Tokens, context: Context) -> Command | None:
    """The child's own words, or the suggestion that they name without adding to it."""
    if context.dictation == Command("pick"):
        name = free_text.read_name(tokens)
        return Command.of("pick", name=name, age=free_text.read_age(tokens)) if name else None
    idea = free_text.read_idea(tokens)
    if not (idea and context.dictation):
        return None
    own = content_words(idea)
    named = [c for c, listed in context.choices.items() if own <= content_words(" ".join(listed))]
    return named[0] if len(named) == 1 else context.dictation.but(name=idea)


def _by_place(tokens: Tokens, context: Context) -> Command | None:
    """The option in that place among those that Raven named, or "the other one" of two."""
    options = list(context.named or context.choices) or [
        offer for offer in context.offered if offer.name in ("pick", "game", "preset")
    ]
    if not 0 < len(options) <= _MOST_PLACES:
        return None
    places = {"top": 1, "middle": 2 if len(options) == 3 else 0, "last": len(options)}
    named = [
        (place, token.negated or "not" in [before.text for before in tokens[max(0, at - 2) : at]])
        for at, token in enumerate(tokens)
        if (place := int(token.value) if token.kind == "nth" else places.get(token.text))
    ]
    wanted = [place for place, is_refused in named if not is_refused]
    if not wanted and mentions(tokens, "other") and len(options) == 2:
        heard = content_words(text_of(tokens))
        shared = [len(heard & content_words(" ".join(context.choices.get(o, ())))) for o in options]
        refused = named[0][0] if named else 1 + shared.index(max(shared))
        wanted = [3 - refused]
    elif not named:
        wanted = [int(token.value) for token in said(tokens, "number")[:1]]
    return options[wanted[-1] - 1] if wanted and 0 < wanted[-1] <= len(options) else None
