"""Checks the values of flags against the rules, so that a slip gets one clear line."""

from collections.abc import Sequence

from assistant.dialogue.state import StartOptions
from assistant.errors import UserError
from assistant.game.rules import Rules
from assistant.progress.library import GameLibrary
from assistant.progress.selection import one_of, select


def check_heroes(heroes: str | None, rules: Rules) -> list[str]:
    if heroes is None:
        return []
    kinds = [one_of(kind, rules.heroes, "hero") for kind in heroes.split(",") if kind.strip()]
    if not 1 <= len(kinds) <= rules.most_players:
        example = ",".join(list(rules.heroes)[:2])
        raise UserError(f"--heroes takes 1 to {rules.most_players} heroes, like {example}.")
    return kinds


def start_options(
    library: GameLibrary, game: str | None, heroes: str | None, pairs: Sequence[str], *, new: bool
) -> StartOptions:
    """Which save the flags mean, and its heroes and settings. The caller adds dice and seed."""
    chosen = select(library, game, pairs, new=new)
    return StartOptions(
        game=chosen.content.id,
        named=chosen.is_named,
        new=new,
        heroes=check_heroes(heroes, chosen.content.game.rules),
        settings=chosen.settings,
        preferences=chosen.preferences,
    )
