"""The things that Raven may be waiting to hear before it can act on a command."""

from dataclasses import dataclass
from typing import ClassVar

from assistant.game.moves import Command, Event
from assistant.game.rolls import numbers_in
from assistant.language.commands import AMEND, COMMANDS, NO, YES, Commands


@dataclass(frozen=True)
class PendingQuestion:
    """It lasts until it is answered, or until a move is made."""

    interrupts: ClassVar[bool] = False  # it goes in front of another question, which then returns
    prompt: Event
    about: Command
    answers: Commands = (YES, NO)
    rest: Commands = ()  # said in the same breath, after `about`
    interrupted: "PendingQuestion | None" = None
    patience: float | None = None  # seconds after which a service is told that nobody answered

    def complete(self, answer: Command) -> Command | None:
        """The command to carry out, if this answers the question."""
        return self.about if answer == YES else None

    def is_agreed_by(self, answer: Command) -> bool:
        return answer in (YES, self.about)

    def is_declined_by(self, said: Commands) -> bool:
        """Whether they begin with a no, or put right what Raven is asking about."""
        corrects = said[0] == AMEND and any(each.name == self.about.name for each in said[1:2])
        return said[0] == NO or (corrects and YES in self.answers)

    def is_repeated_by(self, said: Commands) -> bool:
        """Whether they have said it all again, which is as good as a yes."""
        return YES in self.answers and said == (self.about, *self.rest)


class Doubt(PendingQuestion):
    """Was that seven?"""

    interrupts = True

    def is_agreed_by(self, answer: Command) -> bool:
        return answer == YES  # the same guess twice is still a guess

    def is_declined_by(self, said: Commands) -> bool:
        return said[0] in (NO, AMEND)


class PlayUnsaved(PendingQuestion):
    """Shall we play on without saving?"""


class Confirm(PendingQuestion):
    """Are you sure?"""

    def complete(self, answer: Command) -> Command | None:
        return self.about.but(sure=1) if answer == YES else None


class Resume(PendingQuestion):
    """Carry on, or start again?"""

    def complete(self, answer: Command) -> Command | None:
        if COMMANDS[answer.name].goes_on:
            return self.about.but(saved="resume")
        return self.about.but(saved="replace") if answer in self.answers else None


class Choice(PendingQuestion):
    """Which monster?"""

    def complete(self, answer: Command) -> Command | None:
        slots = dict(answer.slots)
        fits = slots and slots.keys() <= {*COMMANDS[self.about.name].slots}
        return (
            self.about.but(**slots) if fits and answer.name in ("pick", self.about.name) else None
        )


class MoreDice(PendingQuestion):
    """You rolled three, and what else?"""

    def complete(self, answer: Command) -> Command | None:
        more = numbers_in(answer) if answer.name == "roll" else ()
        fits = 0 < len(more) <= int(str(self.prompt.facts["count"]))
        return Command.of("roll", face=(*numbers_in(self.about), *more)) if fits else None


class CardType(PendingQuestion):
    """Which type of card is that?"""

    def complete(self, answer: Command) -> Command | None:
        fits = Command(answer.name) in self.answers
        return self.about.but(**dict(answer.slots), type=answer.name) if fits else None


class ServiceQuestion(PendingQuestion):
    """Shall I save to the stick? The players are free to ignore it."""

    interrupts = True

    def complete(self, answer: Command) -> Command | None:
        if COMMANDS[answer.name].declines:
            return self.about.but(declined=1)
        if answer.name == "roll" and any(each.name == "roll" for each in self.answers):
            numbers = numbers_in(answer)
            return self.about.but(number=numbers[0]) if numbers else None
        if answer == YES and YES in self.answers:
            return self.about.but(sure=1)
        if answer == YES and len(self.answers) == 2:  # one thing was offered, or else "no"
            return self.answers[0]
        return None
