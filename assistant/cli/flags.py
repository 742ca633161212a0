"""Checks the values of flags against the rules, so that a slip gets one clear line."""

from collections.abc import Sequence

from assistant.dialogue.state import StartOptions
from assistant.errors import UserError
from assistant.game.rules import Rules
from assistant.game.state import OLDEST
from assistant.language.typed import printable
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


def check_ages(pair: str, seats: int) -> list[int | None]:
    """The ages of `--set ages=9,6`. A gap, as in `9,,6`, is a player who gives none."""
    given = [age.strip() for age in pair.partition("=")[2].rstrip(", ").split(",")]
    if not any(given):
        raise UserError("--set ages needs the players' ages in seating order, like ages=9,6.")
    known = {str(age): age for age in range(1, OLDEST + 1)}
    if wrong := [age for age in given if age and age not in known]:
        raise UserError(
            f'"{printable(wrong[0])[:40]}" is not an age: give whole numbers from 1 to {OLDEST}, '
            "with commas between them, like ages=9,6."
        )
    if len(given) > seats:
        raise UserError(
            f"--set ages has {len(given)} ages, but the table seats {seats}: "
            "give one for each hero, in seating order."
        )
    return [known.get(age) for age in given]


def _is_ages(pair: str) -> bool:
    return pair.partition("=")[0].strip().casefold() in ("ages", "age")


def start_options(
    library: GameLibrary, game: str | None, heroes: str | None, pairs: Sequence[str], *, new: bool
) -> StartOptions:
    """Which save the flags mean, and its heroes and settings. The caller adds dice and seed."""
    chosen = select(library, game, [pair for pair in pairs if not _is_ages(pair)], new=new)
    rules = chosen.content.game.rules
    kinds = check_heroes(heroes, rules)
    ages = [check_ages(pair, len(kinds) or rules.most_players) for pair in filter(_is_ages, pairs)]
    return StartOptions(
        game=chosen.content.id,
        named=chosen.is_named,
        new=new,
        heroes=kinds,
        ages=ages[-1] if ages else (),
        settings=chosen.settings,
        preferences=chosen.preferences,
    )
