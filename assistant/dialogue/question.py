"""The one thing that Raven is waiting to hear before it can act on a command."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.moves import Command, Event
from assistant.game.rolls import numbers_in
from assistant.language.commands import COMMANDS, Commands

YES, NO = Command("yes"), Command("no")
Reason = Literal["doubt", "confirm", "choose", "more_dice", "card_type", "cannot_save", "service"]


@dataclass(frozen=True)
class PendingQuestion:
    """It lasts until it is answered, or until a move is made."""

    reason: Reason
    prompt: Event
    about: Command
    answers: Commands = (YES, NO)
    rest: Commands = ()  # said in the same breath, after `about`
    # "Was that the wolf?" can interrupt "Which monster?", which then comes back.
    interrupted: "PendingQuestion | None" = None
    patience: float | None = None  # seconds after which a service is told that nobody answered

    def complete(self, answer: Command) -> Command | None:
        """The command to carry out, if this answers the question."""
        if self.reason == "service":
            return self._for_service(answer)
        if self.reason == "more_dice":
            more = numbers_in(answer) if answer.name == "roll" else ()
            faces = (*numbers_in(self.about), *more)
            fits = more and len(more) <= int(str(self.prompt.facts["count"]))
            return Command.of("roll", face=faces) if fits else None
        if self.reason == "card_type":
            fits = Command(answer.name) in self.answers
            return self.about.but(**dict(answer.slots), type=answer.name) if fits else None
        if self.reason == "choose":
            slots = COMMANDS[self.about.name].slots
            fits = answer.name in ("pick", self.about.name) and dict(answer.slots).keys() <= {
                *slots
            }
            return self.about.but(**dict(answer.slots)) if fits and answer.slots else None
        if answer != YES:
            return None
        return self.about.but(sure=1) if self.reason == "confirm" else self.about

    def _for_service(self, answer: Command) -> Command | None:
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
