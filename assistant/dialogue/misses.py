"""What Raven says of words that it is not sure of: it names its guess, asks, or owns up."""

from dataclasses import replace

from assistant.dialogue import help
from assistant.dialogue.question import Doubt
from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Event
from assistant.language.commands import COMMANDS, NO, YES, Commands, Kind
from assistant.language.reading import Cost, Reading
from assistant.language.rude import is_rude


def with_guess_said(state: DialogueState, guess: Commands, result: Result) -> Result:
    """The result, led by what Raven took the words for if it now asks for dice."""
    step, spec = result.step, COMMANDS[guess[0].name]
    # A roll is always said back, and a story names the choice that it took.
    if not step or spec.kind is not Kind.MOVE or {"face", "option"} & {*spec.slots}:
        return result
    if not (step.active.game.request(step.state) and (line := state.book.line(guess))):
        return result
    return replace(result, events=[Event.of("took_it_for", sentence=line), *result.events])


def needs_no_asking(state: DialogueState, reading: Reading) -> bool:
    """Whether the dialogue settles a doubt by itself.

    It does if the same sentence was heard twice, or if Raven will say the words back anyway.
    """
    spec, question = COMMANDS[reading.commands[0].name], state.question
    heard_twice = isinstance(question, Doubt) and question.is_repeated_by(reading.commands)
    if heard_twice and reading.exact and reading.cost in (Cost.SLIGHT, Cost.MOVE):
        return True
    return spec.confirm and not spec.grave


def ask_back(state: DialogueState, reading: Reading) -> Result | None:
    """Asks "was that...?", unless that would be nagging, or no help."""
    first, *rest = reading.commands
    if reading.cost is Cost.CONSENT or reading.commands in ((YES,), (NO,)):
        return None
    name = next(filter(None, (command.word("name") for command in reading.commands)), None)
    if not (name or state.attention.count_doubt()):  # a name may well take several tries
        return None
    line = state.book.line(reading.commands) or reading.words
    if is_rude(line):
        return Result([Event.of("rude_word")], ok=False)
    variant = "name" if name and "age" in COMMANDS[first.name].slots else first.name
    prompt = Event.of("was_that", variant, sentence=line, name=name)
    state.drop_doubt()
    state.question = Doubt(prompt, first, rest=tuple(rest), interrupted=state.question)
    return Result(ok=False)


def missed(state: DialogueState, line: str, *, typed: bool) -> Result:
    """This line and the prompt; but at the second miss in a row, only a simpler way."""
    state.drop_doubt()  # whatever they said, it was not yes
    if state.attention.count_miss():
        return Result([help.simpler_way(state, typed=typed)], ok=False, then="wait", is_miss=True)
    return Result([Event.of(line)], ok=False, is_miss=True)


def missed_by_name(state: DialogueState) -> Result:
    """For words that followed "hey Raven": something that would work."""
    examples = help.examples(state)[:2]
    events = [
        Event.of("not_understood"),
        *([Event.of("guesses", choices=examples)] if examples else []),
    ]
    return Result(events, ok=False, then="wait" if examples else "prompt", is_miss=True)
