"""What is worth listening for just now."""

from collections.abc import Callable
from functools import lru_cache

from assistant.dialogue.question import Doubt, ServiceQuestion
from assistant.dialogue.state import DialogueState
from assistant.dialogue.understanding import context
from assistant.game.moves import Command
from assistant.language.commands import COMMANDS, Kind
from assistant.language.decision import decide
from assistant.language.matcher.language_model import bias_for
from assistant.language.open_sentences import with_names
from assistant.language.phrasebook import Phrasebook
from assistant.language.reading import Reading
from assistant.messages import Completeness, Expecting, Transcripts

_NAMES_LISTENED_FOR = 6
_COMPLETENESS: dict[str, Completeness] = {"act": "complete", "ask": "doubtful", "ignore": "talk"}


def expecting(
    state: DialogueState, read: Callable[[Transcripts], list[Reading]], *, biased: bool
) -> Expecting:
    book, level = state.book, state.attention.level
    offered = [Command("carry_on"), *state.tricks()] if level == "story" else _offered(state)
    plainest = {command: wordings[0] for command, wordings in book.wordings.items()}
    patience = state.question and state.question.patience
    latest = state.library.players.everyone[-_NAMES_LISTENED_FOR:]
    names = frozenset(player.name for player in latest)
    is_seating = not (state.active or state.question or state.stage.state.phase == "name")
    named = with_names(names, in_set_up=is_seating) if names else ()
    return Expecting(
        sentences=_audible(book, named) if named else book.audible,
        offered=frozenset(plainest[c] for c in offered if c in plainest).union(
            named if is_seating else ()
        ),
        anytime=frozenset(plainest[Command(n)] for n, spec in COMMANDS.items() if spec.anytime),
        wake=plainest[Command("wake")],
        attention=level,
        patience=patience or state.attention.patience(state.content.game.rules.pace),
        answers=frozenset(s for c, s in plainest.items() if COMMANDS[c.name].kind is Kind.ANSWER),
        completeness=lambda transcripts: _COMPLETENESS[decide(read(transcripts)).action],
        bias=bias_for(context(state)) if biased else None,
    )


@lru_cache(maxsize=1)
def _audible(book: Phrasebook, named: tuple[str, ...]) -> dict[str, str]:
    """The same object for as long as can be, since the listener is slow to take a new one."""
    return {sentence: sentence for sentence in named} | book.audible


def _offered(state: DialogueState) -> list[Command]:
    """The choices, and the other ways to put them: "three and five" for eight."""
    question, active, answers = state.question, state.active, []
    if isinstance(question, Doubt):
        answers, question = list(question.answers), question.interrupted
    if state.untold:
        answers += [Command("next"), Command("yes"), Command("begin")]
    if isinstance(question, ServiceQuestion):
        answers += [*question.answers, Command("yes"), Command("carry_on")]
        question = question.interrupted
    if question and question.answers:
        return [*answers, *question.answers]
    offers = state.stage.offers() or [Command("new_game"), Command("same")]
    if active:
        legal = [*offers, *active.game.asides(active.state)]
        names = {command.name for command in legal if not COMMANDS[command.name].menu}
        offers += [c for name in names for c in state.book.by_name[name] if active.understands(c)]
        offers += [Command("roll_for_me")] if "roll" in names else []
    return [*answers, *offers]
