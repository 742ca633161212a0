"""The games, and what the family has saved of each."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from pydantic import ValidationError

from assistant.content.game_content import GameContent
from assistant.game.junior.game import Junior
from assistant.game.machine import Play
from assistant.game.moves import Event
from assistant.progress.active_game import ActiveGame, Lineup
from assistant.progress.players import PlayerStore
from assistant.progress.profile import ProfileStore
from assistant.progress.save import Save
from assistant.quest.files import InvalidQuest
from assistant.saves.disk import Unreadable
from assistant.saves.home import Home
from assistant.story.memory import migrated

_log = logging.getLogger(__name__)


class GameLibrary:
    def __init__(
        self,
        home: Home,
        games: Sequence[str],
        load: Callable[[str], GameContent],
        quests: Sequence[str] = (),
    ) -> None:
        """A quest is loaded and saved like a game, under its own id. Families call it Junior."""
        self.home, self.games, self.quests = home, games, quests  # the first game is the default
        self.content = cache(load)
        self._problems: dict[str, Event] = {}  # found in each game's save, and not yet told

    @cached_property
    def store(self) -> ProfileStore:
        store = ProfileStore(self.home)
        scripts = (self.content(game).script for game in self.games)
        store.profile.questions_spent = migrated(store.profile.questions_spent, scripts)
        return store

    @cached_property
    def players(self) -> PlayerStore:
        return PlayerStore(self.home)

    def last_game(self, game: str | None = None) -> str | None:
        """The id of the save last played: of any game, or of this one. Junior's may be a quest."""
        quests = self.quests if game in (None, Junior.name) else ()
        among = [*([game] if game else self.games), *quests]
        stored = self.store.profile.last_game
        last = stored if stored in among else self.home.last_written(among)
        if last in quests:
            try:
                self.content(last)
            except InvalidQuest as error:
                _log.warning("%s", error)
                self._problems[Junior.name] = Event.of("quest_invalid")
                return Junior.name
        return last

    def played(self) -> list[str]:
        """The ids of the games and quests that have a save."""
        return [g for g in (*self.games, *self.quests) if self.home.journal(g).path.exists()]

    def saved(self, game: str) -> ActiveGame | None:
        """Only reads. Raises Unreadable."""
        journal = self.home.journal(game)
        found = journal.last() is not None
        active = ActiveGame.resume(self.content(game), journal) if found else None
        if journal.torn_at() is not None:
            self._problems[game] = Event.of("save_damaged" if active else "save_lost")
        elif found and (active is None or active.rewound):
            self._problems[game] = Event.of("save_rewound" if active else "save_lost")
        elif active and self.content(game).house_files and not active.content.house_files:
            self._problems[game] = Event.of("usual_rules_for_now")
        return active

    def repair(self) -> list[Event]:
        """Repairs the saves that were found damaged, and says what was wrong."""
        for game in self._problems:
            if copy := self.home.journal(game).repair():
                _log.warning("The save of %s was damaged. A copy is kept as %s.", game, copy)
        problems, self._problems = self._problems, {}
        return list(problems.values())

    def shelved(self, game: str) -> list[ActiveGame]:
        """The games that were put away and can be opened, the newest first. Only reads."""
        opened = []
        for journal in self.home.journal(game).shelf():
            with suppress(Unreadable):
                opened.append(ActiveGame.resume(self.content(game), journal))
        return [active for active in opened if active]

    def kept(self, game: str) -> list[ActiveGame]:
        """The saved game, and then those on the shelf."""
        saved = self.saved(game)
        return [*([saved] if saved else []), *self.shelved(game)]

    def recalled(self, game: str) -> list[Play[Any, Any]]:
        """The saves that a new game draws on: first all of its own, then the others' latest."""
        recalls = self.content(game).recalls
        games = self.kept(game) if game in recalls else []
        for other in recalls:
            with suppress(Unreadable):
                games += filter(None, [self.saved(other)] if other != game else [])
        return [active.game.play(active.state) for active in games]

    def to_print(self, game: str) -> ActiveGame | None:
        """The game with most milestones, unless the one under way has any."""
        saved = self.saved(game)
        if saved and saved.milestones and not saved.finished:
            return saved
        further = [active for active in self.shelved(game) if active.milestones]
        games = [saved, *further] if saved else further
        return max(games, key=lambda active: active.milestones, default=None)

    def last_lineup(self, game: str) -> Lineup | None:
        """The saved game's heroes and settings, as far as today's rules have them."""
        played = self.content(game).game
        try:
            last = self.home.journal(game).last()
            save = Save.model_validate(last and last.state)
            state = played.state_type.model_validate(save.table)
        except (Unreadable, ValidationError):
            return None
        rules = played.rules
        party = [hero for hero in state.party if hero.kind in rules.heroes][: rules.most_players]
        settings = {k: v for k, v in state.settings.items() if v in rules.settings.get(k, ())}
        return Lineup(party, settings, save.dice) if party else None
