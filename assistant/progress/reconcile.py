"""Fits a saved table to today's rules, which may not be the ones that it was played by."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from assistant.content.game_content import GameContent
from assistant.content.tables import words_in
from assistant.game.moves import Command, Event
from assistant.game.state import State
from assistant.progress.save import Entries, Save

_log = logging.getLogger(__name__)


def entries_needed(content: GameContent, table: Mapping[str, Any]) -> Entries:
    """The family's own heroes, monsters and so on that a table names, and all that they name."""
    if content.built_in is None:
        return {}
    return _lacking(_named(_entries(content.rules), table), _entries(content.built_in.rules))


@dataclass(frozen=True)
class Fitted:
    content: GameContent  # the rules that can play on
    state: State[Any]
    news: Sequence[Event] = ()  # what had to change

    @cached_property
    def offers(self) -> list[Command]:
        return self.content.game.offers(self.state)


class _Misfit(Exception):
    """The table is not one that these rules could have led to."""


def reconcile(latest: GameContent, save: Save) -> Fitted | None:
    """The save as today's rules play it, or None if it is a misfit. A bug is raised."""
    if latest.built_in:
        try:
            return _fitted(latest, save)
        except Exception:  # a family's rules can be wrong in any way, and the usual ones remain
            _log.info("The house rules do not fit the saved game.", exc_info=True)
    try:
        return _fitted(latest.built_in or latest, save)
    except _Misfit:
        return None


def _fitted(content: GameContent, save: Save) -> Fitted:
    try:
        state = content.game.state_type.model_validate(save.table)
        content = _with_removed_entries(content, save)
    except ValidationError as error:
        raise _Misfit from error
    game = content.game
    chosen = {k: v for k, v in state.settings.items() if v in game.rules.settings.get(k, ())}
    state.settings = game.rules.defaults | chosen
    if not game.could_have(state):
        raise _Misfit
    fitted = Fitted(content, state, news=game.refit(state))
    offers = fitted.offers
    if not (offers or state.outcome):
        raise _Misfit
    # Whatever would fail in the first reply fails here, before anything is written.
    book = content.for_scene(content.phrasebook(state.heroes), state)
    for describe in (game.prompt, game.recap, game.status, game.view):
        describe(state)
    for offer in offers:
        book.sentence(offer)
    if offers:
        game.step(state, offers[0])
    return fitted


def _with_removed_entries(content: GameContent, save: Save) -> GameContent:
    """An entry that has left the rules is put back for as long as the table names it."""
    today = _entries(content.rules)
    known = _entries((content.built_in or content).rules)
    for source in (save.entries, today):
        for group, entries in source.items():
            known[group] = known.get(group, {}) | entries
    lost = _lacking(_named(known, save.table), today)
    if not lost:
        return content
    key = json.dumps(lost, sort_keys=True)
    if key not in content.restored:
        content.restored.clear()
        grown = {group: today.get(group, {}) | entries for group, entries in lost.items()}
        content.restored[key] = content.with_rules({**content.rules, **grown})
    return content.restored[key]


def _entries(rules: Mapping[str, Any]) -> Entries:
    groups = {name: group for name, group in rules.items() if isinstance(group, dict)}
    return {name: g for name, g in groups.items() if all(isinstance(e, dict) for e in g.values())}


def _named(known: Entries, table: Mapping[str, Any]) -> Entries:
    found: Entries = {}
    # Settings are left out: they fall back on their defaults, and may share a preset's name.
    # So is a duel's closest win, which needs only the monster's name.
    heroes = [{**hero, "closest_win": None} for hero in table["heroes"]]
    waiting, seen = set(words_in({**table, "settings": None, "heroes": heroes})), set()
    while waiting:
        seen.add(word := waiting.pop())
        for group, entries in known.items():
            if word in entries:
                found.setdefault(group, {})[word] = entries[word]
                waiting |= set(words_in(entries[word])) - seen
    return {group: dict(sorted(found[group].items())) for group in sorted(found)}


def _lacking(wanted: Entries, had: Entries) -> Entries:
    groups = {
        group: {name: entry for name, entry in entries.items() if name not in had.get(group, {})}
        for group, entries in wanted.items()
    }
    return {group: entries for group, entries in groups.items() if entries}
