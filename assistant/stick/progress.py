"""How far the games in a backup have got, and what restoring it would do to the home's."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from assistant.game.moves import Event
from assistant.language.narrator import Narrator
from assistant.progress.active_game import ActiveGame
from assistant.progress.backup import Backup
from assistant.progress.games import library_in
from assistant.progress.printing import kept_games
from assistant.progress.restore import restored


@dataclass(frozen=True)
class GameProgress:
    """Of one game or quest."""

    title: str
    latest: Event
    furthest: Event
    milestones: int  # of the furthest

    @property
    def named(self) -> tuple[Event, ...]:
        return (self.latest,) if self.latest == self.furthest else (self.latest, self.furthest)


@dataclass(frozen=True)
class Contents:
    backup: Backup  # with its saves repaired, as play would repair them
    games: dict[str, GameProgress]  # those with a move
    damaged: bool


def contents_of(backup: Backup, *, strict: bool = True) -> Contents:
    """Opens every game in a scratch folder. If `strict`, a newer Raven's raises Unreadable."""
    with tempfile.TemporaryDirectory(prefix="raven-backup-") as scratch:
        backup.unpack(Path(scratch))
        library = library_in(Path(scratch))
        if strict:
            library.home.read_settings()
            for game in (*library.games, *library.quests):
                library.home.journal(game).last()
        kept = kept_games(library).items()
        played = {game: [each for each in games if each.has_move] for game, games in kept}
        games = {game: _progress(each) for game, each in played.items() if each}
        repaired = [library.home.journal(game).repair() for game in played]
        return Contents(Backup.of(Path(scratch), backup.parts), games, damaged=any(repaired))


def changes(home: Path, incoming: Contents) -> list[Event]:
    """Returns the progress on each side where they differ, then any chapters that would be lost."""
    before = Backup.of(home)
    ours = contents_of(before, strict=False).games
    events = _both_sides(ours, incoming.games) if "saves" in incoming.backup.parts else []
    after = contents_of(restored(before, incoming.backup), strict=False).games
    for game, progress in ours.items():
        # The save itself is kept, but it needs its quest's file.
        if progress.milestones > (after[game].milestones if game in after else 0):
            events.append(Event.of("stick_loses", game=progress.title, ours=progress.furthest))
    return events


def _both_sides(ours: dict[str, GameProgress], theirs: dict[str, GameProgress]) -> list[Event]:
    events = []
    for game, progress in (theirs | ours).items():
        both = {"ours": ours.get(game), "theirs": theirs.get(game)}
        if both["ours"] != both["theirs"]:
            sides = {side: each.named for side, each in both.items() if each}
            events.append(Event("stick_sides", {"game": progress.title, **sides}, "_".join(sides)))
    puts_away = any("ours" in event.facts for event in events)
    return [*events, Event.of("stick_shelves")] if puts_away else events


def _progress(kept: list[ActiveGame]) -> GameProgress:
    latest = kept[0]
    furthest = max(kept, key=lambda each: each.milestones)
    return GameProgress(
        title=latest.game.title,
        latest=_named(latest),
        furthest=_named(furthest),
        milestones=furthest.milestones,
    )


def _named(active: ActiveGame) -> Event:
    """Names a game in its own script's words, as another may be on the table."""
    summary = Narrator(active.content.script, {}, {}).words(active.summary())
    last = active.journal.last()
    return Event.of("stick_game", summary=summary, moves=last.revision - 1 if last else 0)
