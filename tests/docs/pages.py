"""The pages of the manual that are made from the code. `python -m tests.docs.pages` writes them."""

import re
import tomllib

from assistant.builtin import GRAMMARS
from assistant.game.state import Hero
from assistant.progress.games import GAMES, built_in_game
from tests.docs.walkthroughs import replay
from tests.support.phases import arrows
from tests.support.play import ROOT

_MADE = "<!-- Made by `python -m tests.docs.pages`. Edit {} instead. -->"
README = ROOT / "README.md"
SHEETS = tomllib.loads((GRAMMARS / "sheets.toml").read_text())


def _table(title, rows):
    lines = ["", f"| {title} | Say |", "|---|---|"]
    for purpose, sentences in rows.items():
        written = (re.sub(r"\b(i|raven)\b", lambda word: word[0].title(), s) for s in sentences)
        lines.append(f"| **{purpose}** | {' · '.join(written)} |")
    return lines


def what_you_can_say(game):
    lines = [
        _MADE.format("grammars/en/sheets.toml"),
        f"# {built_in_game(game).script.names[game]}: what you can say",
        "",
        "Your own words work too, and so do questions.",
        "If Raven is dozing, begin with **hey Raven**.",
        *_table("In the game", SHEETS[game]),
        *_table("At any time", SHEETS["common"] | SHEETS["open"]),
    ]
    return "\n".join(lines) + "\n"


def state_diagrams():
    lines = [
        _MADE.format("each game's phases.py"),
        "# State diagrams",
        "",
        "Each game's `transitions` machine. `then` fires by itself. Conditions are in brackets.",
        "Moves such as fleeing and leaving, and those that keep the phase, are not drawn.",
    ]
    for name in GAMES:
        game = built_in_game(name).game
        start = game.start([Hero(kind=next(iter(game.rules.heroes)))], {})[0].phase
        lines += ["", f"## {name}", "", "```mermaid", "stateDiagram-v2", f"    [*] --> {start}"]
        for source, dest, label in arrows(game):
            if not game.move(label.split()[0]).aside:
                lines.append(f"    {source} --> {dest}: {label}")
        lines.append("```")
    return "\n".join(lines) + "\n"


def pages():
    families = ROOT / "docs/families"
    made = {families / f"say-{game}.md": what_you_can_say(game) for game in GAMES}
    made[ROOT / "docs/developers/state-diagrams.md"] = state_diagrams()
    for path in families.glob("first-game-*.md"):
        made[path] = replay(path.read_text())
    return made


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
    README.write_text(replay(README.read_text()))  # it needs the matcher's model
