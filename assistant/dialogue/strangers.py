"""What Raven asks before it seats players: who a new name is, and who is sitting out."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

from assistant.dialogue import players
from assistant.dialogue.question import PendingQuestion
from assistant.dialogue.state import DialogueState
from assistant.game.moves import Command, Event
from assistant.language.commands import COMMANDS, NO, YES, Commands
from assistant.language.open_sentences import as_slots, people_of
from assistant.language.people import ME, Person, outline
from assistant.progress.players import key_of

_LIKE_A_NAME = 0.6  # difflib's ratio
_NO_PICTURE = "none"


@dataclass(frozen=True)
class _AboutPlayers(PendingQuestion):
    """Even a no goes on with the seating, so that the other names are not lost."""

    name: str = ""
    likely: str = ""  # the known name that may have been meant

    def is_declined_by(self, said: Commands) -> bool:
        return False

    def is_repeated_by(self, said: Commands) -> bool:
        return False

    def _with(self, **changes: str) -> Command:
        """With no changes, this person is left out."""
        people = [
            replace(each, **changes) if each.name == self.name else each  # type: ignore[arg-type]
            for each in people_of(self.about)
            if changes or each.name != self.name
        ]
        # The party is no longer surely whole.
        how = self.about.word("how") if changes else "too"
        return self.about.but(player=None, age=None, hero=None, how=how).but(**as_slots(people))


class _DidYouMean(_AboutPlayers):
    def complete(self, answer: Command) -> Command | None:
        if answer == NO:
            return self.about.but(new=(*self.about.every("new"), self.name))
        return self._with(name=self.likely) if answer == YES else None


class _WhichHero(_AboutPlayers):
    def complete(self, answer: Command) -> Command | None:
        if answer.name in ("pick", "join") and (hero := answer.word("hero")):
            return self._with(hero=hero)
        return self._with() if answer == NO else None


class _WhichPicture(_AboutPlayers):
    def complete(self, answer: Command) -> Command | None:
        skips = COMMANDS[answer.name].goes_on or answer == NO
        picture = _NO_PICTURE if skips and answer != YES else answer.word("picture")
        chosen = (*self.about.every("pictures"), self.name, picture or "")
        return self.about.but(pictures=chosen) if picture else None


class SitOut(_AboutPlayers):
    def complete(self, answer: Command) -> Command | None:
        if answer == NO:
            return self.about.but(how="one")
        return self.about.but(agreed=1) if answer == YES else None


def _answers_on_pictures(command: Command) -> dict[str, str]:
    """The slot holds a name and a picture by turns."""
    said = list(map(str, command.every("pictures")))
    return dict(zip(said[::2], said[1::2], strict=True))


def pictures_in(command: Command) -> dict[str, str]:
    return {
        name: each for name, each in _answers_on_pictures(command).items() if each != _NO_PICTURE
    }


def is_new(state: DialogueState, person: Person) -> bool:
    name = person.name
    return not (name == ME or players.hero_of(state, name) or state.library.players.get(name))


def next_question(state: DialogueState, command: Command) -> PendingQuestion | None:
    """None once Raven knows enough of everyone that the command names."""
    people, kinds = people_of(command), tuple(state.content.game.rules.heroes)
    unnamed = {key_of(name): name for name in state.known_names}
    for person in people:
        unnamed.pop(key_of(person.name), None)
    for person in (each for each in people if is_new(state, each) or each.name == ME):
        name, who = person.name, players.named(person.name)
        near = [key for key in unnamed if outline(key) == outline(name)]  # "me and" is "Mia and"
        near += get_close_matches(key_of(name), unnamed, 1, _LIKE_A_NAME) if name != ME else []
        if near and name not in command.every("new") and not person.hero:
            likely = unnamed[near[0]]
            prompt = Event.of("ask_meant_player", player=who, known=players.named(likely))
            return _DidYouMean(prompt, command, name=name, likely=likely)
        if name == ME:
            continue
        if not person.hero:
            prompt = Event.of("ask_new_player", player=who, choices=kinds)
            picks = (Command.of("pick", hero=kind) for kind in kinds)
            return _WhichHero(prompt, command, (*picks, NO), name=name)
        if state.has_screen and name not in _answers_on_pictures(command):
            answers = (*players.portraits(state), NO)
            return _WhichPicture(players.portrait_prompt(state, name), command, answers, name=name)
    return None
