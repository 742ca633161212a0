"""Puts the clauses of a line together: drops talk, applies corrections, and orders the commands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.game.moves import Command
from assistant.language.commands import AMEND, COMMANDS, Kind
from assistant.language.matcher.context import Context
from assistant.language.matcher.intents import ROLLS, command_for, read_roll
from assistant.language.matcher.lexicon import intent
from assistant.language.matcher.slots import is_twin_number
from assistant.language.matcher.tokens import STRONG, WEAK, Token, Tokens, mentions, said

UNDO = Command("undo")
# Beside another command these are only its lead-in: "yes, I fight", "hey Raven, undo".
# Among themselves, the first in this list counts.
_ASIDES = ("undo", "repeat", "help", "yes", "no", "carry_on", "scared", "stop", "thanks", "wake")
_NO_ANSWER = ("ask", "story_question", "help", "repeat", "status", "whose_turn", "adjust", "prefer")
_IN_STORY = ("choose", "try", "story_question", "talk_to")  # the first of these counts
_REPAIRING = ("no", "talk_exclamation", "talk_refusal", "talk_retraction")
_NEVER_AMENDS = (
    *("correct", "join", "leave", "name", "set", "dice", "swap", "roll_for_me"),
    *("idea", "guess", "try"),
)
_PICKS = ("pick_monster", "pick_hero")


@dataclass(frozen=True)
class Clause:
    tokens: Tokens
    label: str
    command: Command | None  # None for talk
    span: tuple[int, int] = (0, 0)  # its place in the line

    @property
    def repair(self) -> int:
        return STRONG if self.command == UNDO else max(token.repair for token in self.tokens)


@dataclass(frozen=True)
class Meaning:
    commands: tuple[Command, ...] = ()
    sure: bool = True  # False if the dice could be read in two ways


def read_line(clauses: Sequence[Clause], context: Context) -> Meaning:
    # "Explore, oh never mind": only what follows a change of mind counts.
    for place, clause in reversed(list(enumerate(clauses))):
        if clause.label == "talk_retraction" and any(c.command for c in clauses[:place]):
            clauses = clauses[place + 1 :]
            break
    kept = _one_in_story(_after_repairs(_without_asides(clauses, context), context))
    if not kept:
        return Meaning()
    # "I'm Mia and I want to be the wizard": the hero must be there to be named.
    if [clause.label for clause in kept] == ["name", "pick_hero"]:
        kept.reverse()
    amends = corrects_last_move(kept[0], context)
    commands: list[Command] = []
    sure = True
    for clause in kept:
        if clause.label not in ROLLS and clause.command:
            commands.append(clause.command)
        if dice_words := _dice_words(clause, context):
            dice = context.last_roll if amends and not commands else context.roll
            call = read_roll(dice_words, dice, context)
            commands += [call.command] if call else []
            sure = sure and (call is None or call.sure)
    commands = _said_once(commands)
    if not amends and _restates_move(commands, context):
        del commands[0]
    return Meaning((AMEND, *commands) if amends and commands else tuple(commands), sure)


def _one_in_story(clauses: list[Clause]) -> list[Clause]:
    """A turn in a story is one thing, however many clauses describe it."""
    named = {clause.command.name: clause for clause in clauses if clause.command}
    chosen = next((named[name] for name in _IN_STORY if name in named), None)
    others = [c for c in clauses if c.command and c.command.name not in _IN_STORY]
    if chosen is None or (others and "choose" not in named):
        return others
    return [c for c in clauses if c is chosen or c.label in ROLLS]


def _said_once(commands: Sequence[Command]) -> list[Command]:
    """ "Yes, roll the minus again" is one command, in its fuller form."""
    kept: list[Command] = []
    for command in commands:
        if not kept or kept[-1].name != command.name:
            kept.append(command)
        elif set(kept[-1].slots) <= set(command.slots):
            kept[-1] = command
        elif not set(command.slots) <= set(kept[-1].slots):
            kept.append(command)
    return kept


def _meant(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    named = [(clause, clause.command.name) for clause in clauses if clause.command]
    main = [clause for clause, name in named if name not in _ASIDES]
    answers = [clause for clause, name in named if name in ("yes", "no")]
    # "Okay, what happens if we run away?" does not say yes.
    is_asking = any(name in _NO_ANSWER for _, name in named)
    if answers and not is_asking and context.asked != "was_that":
        # "No, I fight" answers the question and moves on. "Yes, run away" only answers it.
        if named_anew := [c for c in main if c.label in ("dictation", "name")]:
            return named_anew
        moves = [c for c in main if c.label in ROLLS or intent(c.label).then_roll]
        return [answers[-1], *moves] if clauses.index(answers[-1]) == 0 or not moves else moves
    if main or not named:
        return main
    return [min(reversed(named), key=lambda pair: _rank(pair[1]))[0]]


def _rank(name: str) -> int:
    """Yes and no rank the same, so that the later one counts."""
    return _ASIDES.index("yes" if name == "no" else name)


def _without_asides(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    """The clauses that hold commands. A dropped "no wait" passes on to the next of them."""
    meant = _meant(clauses, context)
    kept, repair = [], 0
    for clause in clauses:
        if any(clause is other for other in meant):
            lead = [Token("", repair=repair)] if repair else []
            kept.append(replace(clause, tokens=[*lead, *clause.tokens]))
            repair = 0
        elif clause.command or clause.label in _REPAIRING:
            repair = max(repair, clause.repair)
    return kept


def _after_repairs(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    kept: list[Clause] = []
    for clause in clauses:
        last = kept[-1] if kept else None
        if last and _continues(last, clause):
            tokens = [*last.tokens, *clause.tokens]
            command = command_for(last.label, tokens, context) or last.command
            kept[-1] = Clause(tokens, last.label, command)
        elif last and _replaces(last, clause):
            # It corrects these words, and not the move before them. "Shoot" keeps the target.
            tokens = [replace(token, repair=0) for token in clause.tokens]
            keeps_target = intent(clause.label).then_roll and not said(tokens, "monster")
            if keeps_target and "target" in intent(clause.label).slots:
                tokens[:0] = said(last.tokens, "monster")
            command = command_for(clause.label, tokens, context) or clause.command
            kept[-1] = Clause(tokens, clause.label, command)
        else:
            kept.append(clause)
    return kept


def _replaces(last: Clause, clause: Clause) -> bool:
    is_repair = bool(clause.repair or last.tokens[-1].repair)
    return is_repair and clause.label not in ROLLS and last.label not in ROLLS


def _continues(last: Clause, clause: Clause) -> bool:
    """ "A plus | and a minus", "fight the wolf | no, the ghoul", "I fight | I fight the wolf"."""
    if clause.label in ROLLS:
        return last.label in ROLLS
    takes = intent(last.label).slots
    if clause.label == "pick_monster":
        return "target" in takes or "swap" in takes
    if clause.label == "pick_hero" and "patient" in takes:
        return True
    return clause.label == last.label and bool(takes) and clause.label not in ("correct", "name")


def _dice_words(clause: Clause, context: Context) -> Tokens:
    """A roll's words, or the ones that follow a move: "at will on the ghoul, twelve"."""
    if clause.label in ROLLS:
        return clause.tokens
    if not intent(clause.label).then_roll:
        return ()
    tokens = clause.tokens
    named = [
        p for p, t in enumerate(tokens) if t.kind == "monster" or is_twin_number(tokens, p, context)
    ]
    rest = tokens[named[-1] + 1 :] if named else tokens
    values = [t for t in said(rest, "fate", "number") if t.text not in ("one", "nothing")]
    is_last = bool(values) and (rest[-1] is values[-1] or mentions(rest, "before_a_roll"))
    return rest if is_last else ()


def _restates_move(commands: Sequence[Command], context: Context) -> bool:
    """ "I attack and I got twelve", when Raven has already asked for that roll."""
    if len(commands) < 2 or commands[1].name != "roll" or context.roll is None:
        return False
    return not context.offers(commands[0])


def corrects_last_move(clause: Clause, context: Context) -> bool:
    """Whether "no, it was two pluses" takes back what Raven has already done."""
    command, repair = clause.command, _leading_repair(clause.tokens)
    if command is None or command == UNDO or context.asked == "was_that":
        return False
    if clause.label in ROLLS:
        return _corrects_roll(clause, repair, context)
    spec = COMMANDS.get(command.name)
    if not repair or (clause.label not in _PICKS and not (spec and spec.kind is Kind.MOVE)):
        return False
    if command.name in _NEVER_AMENDS:
        return False
    if clause.label == "pick_monster":
        return not context.offers(command)
    is_late = context.roll is not None and not context.offers(command) and command.name != "flee"
    return (
        repair == STRONG or is_late or (clause.label == "pick_hero" and context.asked == "ask_name")
    )


def _corrects_roll(clause: Clause, repair: int, context: Context) -> bool:
    if context.last_roll is None:
        return False
    is_past = mentions(clause.tokens, "past")
    denies = any(token.negated for token in clause.tokens)
    if context.roll is None:
        return bool(repair) or is_past or denies
    # The next roll is awaited too, so a bare "no" is not enough unless the number cannot be it.
    call = read_roll(clause.tokens, context.roll, context)
    fits = not call or not call.command.has("number") or call.command.number() in context.roll.sums
    return repair == STRONG or ((repair == WEAK or denies) and (is_past or not fits))


def _leading_repair(tokens: Tokens) -> int:
    """A repair after a value corrects that value: "a plus, I mean a minus"."""
    repair = 0
    for token in tokens:
        if token.kind in ("number", "fate", "monster") and not token.negated:
            break
        repair = max(repair, token.repair)
    return repair or int(tokens[-1].text == "instead")
