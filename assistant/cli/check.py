"""`raven check`: what is wrong with the family's own files, and how to fix it."""

from pathlib import Path

from assistant.content.lint import FileReport, UnknownWords
from assistant.content.overrides import limits
from assistant.content.overrides.discover import COMMON
from assistant.errors import UserError
from assistant.progress.games import GAMES
from assistant.progress.house_check import HouseCheck


def check(home: Path, model: Path | None) -> bool:
    """True if all is well."""
    files = HouseCheck(home)
    loader = files.loader
    reports = files.reports(_unknown_words(model) if files.has_words_to_hear else None)
    common = {file.name for file in loader.files if file.game == COMMON}
    for name, report in reports.items():
        _print_report(name, report, is_common=name in common)
    for file in loader.unread:
        if not file.reason:
            _print("note", f"{file.name} is set aside, and not read.")
    if not (loader.files or loader.unread or files.quests or files.storylets):
        folders = "rules/, grammars/, quests/ and missions/"
        _print("ok", f"There are no house rules in {home}. They go in {folders}.")
    return not any(report.problems for report in reports.values())


def _print_report(name: str, report: FileReport, *, is_common: bool) -> None:
    for problem, games in list(report.problems.items())[: limits.PROBLEMS]:
        if is_common and len(set(games)) < len(GAMES):
            fix = " If it is meant for one game, move it to that game's file." * report.left_out
            _print("FAULT", f"{name}: in {' and '.join(dict.fromkeys(games))}: {problem}{fix}")
        else:
            _print("FAULT", f"{name}: {problem}")
    if len(report.problems) > limits.PROBLEMS:
        _print("FAULT", f"{name}: and more. Fix these, and check again.")
    if report.left_out:
        _print("", f"Until it is fixed, Raven plays without {name}.")
    for doubt in report.doubts:
        _print("note", f"{name}: {doubt}")
    if not report.problems:
        _print(
            "note" if report.doubts else "ok",
            f"{name} adds {', '.join(report.additions)}." if report.additions else name,
        )


def _unknown_words(model: Path | None) -> UnknownWords | None:
    from assistant.hearing.listener import Listener
    from assistant.models import places

    try:
        return Listener(places.vosk_folder(model)).unknown_words
    except UserError as error:
        _print("note", f"Whether the words can be heard was not checked. {error}")
        return None


def _print(mark: str, words: str) -> None:
    print(f"{mark:<6}{words}", flush=True)
