"""What has gone wrong with the family's files. Each problem is told once."""

import logging

from assistant.dialogue.state import DialogueState, Result
from assistant.game.moves import Event

_log = logging.getLogger(__name__)
_MOST_FILES_NAMED = 3
# These are written once the reply has been spoken, so that no move waits for them.
_NOT_URGENT = ("turns", "taught", "questions_spent")


class Notices:
    def __init__(self, state: DialogueState) -> None:
        self._state, self._told = state, set[str]()
        self._was_unsaved = self._was_excused = False
        self.news: list[Event] = []  # from outside the game, to go with the next reply

    def about_loading(self) -> list[Event]:
        """A damaged save is repaired here, so that the commands that only read change nothing."""
        library = self._state.library
        files = [file for file in self._state.content.left_out if self._is_new(file)]
        events = [Event.of("file_left_out", file=file) for file in files[:_MOST_FILES_NAMED]]
        if library.store.damaged and self._is_new("damaged settings"):
            events.append(Event.of("settings_damaged"))
        if library.players.trouble and self._is_new("players"):
            _log.warning("%s", library.players.fault)
            events.append(Event.of(f"players_{library.players.trouble}"))
        news, self.news = self.news, []
        return [*news, *events, *library.repair()]

    def about_saving(self, result: Result) -> list[Event]:
        state, was_unsaved, was_excused = self._state, self._was_unsaved, self._was_excused
        excused = self._was_excused = state.library.home.disk.excused
        self._was_unsaved = state.active is not None and state.active.unsaved
        stopping = result.then in ("doze", "quit")
        begins = any(event.name == "begins" for event in result.events)
        written = state.library.store.write_if_changed(*() if stopping or begins else _NOT_URGENT)
        has_players = state.library.players.write_if_changed()
        if excused and not was_excused:
            return [Event.of("playing_unsaved")]
        if self._was_unsaved:
            return [Event.of("still_unsaved")] if stopping else []
        if was_unsaved and not excused:
            return [Event.of("saving_again")]
        if not (written or state.question) and self._is_new("unsaved settings"):
            return [Event.of("settings_unsaved")]
        if not (has_players or state.question) and self._is_new("unsaved players"):
            return [Event.of("players_unsaved")]
        return []

    def once(self, event: Event) -> list[Event]:
        return [event] if self._is_new(event.name) else []

    def _is_new(self, problem: str) -> bool:
        new = problem not in self._told
        self._told.add(problem)
        return new
