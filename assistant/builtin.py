"""Where the built-in rules, grammars, quests and weights are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

RULES = _ROOT / "rules"
WEIGHTS = _ROOT / "weights"  # written by the scripts in training/
QUESTS = _ROOT / "quests"
GRAMMARS = _ROOT / "grammars" / "en"


def read_rows(name: str) -> list[list[str]]:
    """The words on each line of a list in `GRAMMARS`, without its comments."""
    lines = (GRAMMARS / name).read_text(encoding="utf-8").splitlines()
    return [words for line in lines if (words := line.partition("#")[0].split())]


def read_words(name: str) -> list[str]:
    return [word for row in read_rows(name) for word in row]
