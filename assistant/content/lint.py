"""What `raven check` reports: invalid files, and mistakes that do not stop a file being used."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from assistant.content.game_content import GameContent
from assistant.content.overrides.discover import COMMON, HouseFile
from assistant.content.overrides.loader import LoadedGame, OverrideLoader
from assistant.content.overrides.problems import Problem, shown, suggestion
from assistant.content.overrides.templates import as_spoken
from assistant.content.placeholders import event_of, event_wordings, placeholders, story_pauses
from assistant.content.tables import Tables, words_in

UnknownWords = Callable[[Iterable[str]], set[str]]  # those that the speech model lacks


@dataclass
class FileReport:
    problems: dict[Problem, list[str]] = field(default_factory=dict)  # with the games that have it
    left_out: bool = False  # whether play goes without the file
    additions: list[str] = field(default_factory=list)  # a misspelt name makes a new entry too
    doubts: list[str] = field(default_factory=list)  # what only the family can tell is right


def lint(loader: OverrideLoader, unknown_words: UnknownWords | None) -> dict[str, FileReport]:
    """A report for each file, by name. Without `unknown_words`, the vocabulary is not checked."""
    reports = {file.name: FileReport() for file in loader.files}
    for game in loader.games:
        if not any(file.game in (game, COMMON) for file in loader.files):
            continue
        loaded, built_in = loader.load(game), loader.built_in(game)
        found = [(file, each) for file, problems in loaded.invalid.items() for each in problems]
        for file, override in loaded.used.items():
            mistakes = list(_wording_mistakes(override.tables, built_in))
            if file.game != COMMON:  # a common file may name another game's monsters
                mistakes += _name_mistakes(override.tables, loaded.content, built_in)
            found += [(file, mistake) for mistake in mistakes]
            if (file.kind, file.game) == ("rules", game):
                reports[file.name].additions = _additions(override.tables, built_in)
        if unknown_words:
            new_words = _vocabulary(loaded.content) - _vocabulary(built_in)
            found += [_unknown_word(word, loaded) for word in sorted(unknown_words(new_words))]
        for file, problem in found:
            reports[file.name].problems.setdefault(problem, []).append(game)
            reports[file.name].left_out |= file in loaded.invalid
    unread = (file for file in loader.unread if file.reason)
    return reports | {f.name: FileReport({Problem((), str(f.reason)): []}, True) for f in unread}


def _additions(rules: Tables, built_in: GameContent) -> list[str]:
    tables = {name: table for name, table in rules.items() if isinstance(table, dict)}
    entries = [(table, name) for table in tables for name in tables[table]]
    return [".".join(key) for key in entries if key[1] not in built_in.rules.get(key[0], ())]


def _wording_mistakes(tables: Tables, built_in: GameContent) -> Iterator[Problem]:
    for key, wording in event_wordings(tables):
        if key[0] == "lines":  # whose turn it is can go without saying
            usual = map(placeholders, built_in.script.lines.get(key[1], [""]))
            if missing := set.intersection(*usual) - {"hero"} - placeholders(wording):
                names = " and ".join(f"{{{name}}}" for name in sorted(missing))
                message = f'"{shown(wording)}" is missing {names}. Add it, to tell the players.'
                yield Problem(key, message)
        if key[0] == "questions" and event_of(key[1]) not in story_pauses(built_in):
            fix = suggestion("", built_in.script.questions)
            yield Problem(key, f"the game never waits for a story at that point. {fix}")


def _name_mistakes(tables: Tables, content: GameContent, built_in: GameContent) -> list[Problem]:
    """Entries for a monster or the like that the rules do not have."""
    variants = {key[-1].partition(".")[2] for key, _ in event_wordings(vars(built_in.script))}
    names = {*words_in(content.rules), *built_in.script.names, *variants}
    uses = [(key, key[-1].partition(".")[2], names) for key, _ in event_wordings(tables)]
    uses += [(("names", name), name, names) for name in tables.get("names", ())]
    slots = content.slots(content.game.rules.colours, naming=True)
    for slot, values in tables.get("words", {}).items():
        known = set(map(str, slots.get(slot, values)))
        uses += [(("words", slot, value), value, known) for value in values]
    fix = "Add it there, or take this out."
    return [
        Problem(key, f"the rules have no {name}. {suggestion(name, known, fix)}")
        for key, name, known in uses
        if name and name not in known
    ]


def _vocabulary(content: GameContent) -> set[str]:
    return content.grammar.vocabulary(content.slots(content.game.rules.colours, naming=True))


def _unknown_word(word: str, loaded: LoadedGame) -> tuple[HouseFile, Problem]:
    """Reported against the first entry that has the word."""
    cause = f'the speech model cannot hear "{word}".'
    fix = f'In a heard file, under [sounds_like], write: {word} = ["words that it sounds like"]'
    for file, override in loaded.used.items():
        for name, table in override.tables.items() if file.kind != "spoken" else ():
            for key, value in table.items() if isinstance(table, dict) else [(name, table)]:
                is_respelling = name == "sounds_like"
                text = " ".join(words_in(value if is_respelling else [key, value]))
                if word in as_spoken(text).split():
                    fix = "Try another spelling." if is_respelling else fix
                    return file, Problem(tuple(dict.fromkeys((name, key))), f"{cause} {fix}")
    return next(iter(loaded.used)), Problem((), f"{cause} {fix}")
