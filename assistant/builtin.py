"""Where the built-in rules, grammars, quests and weights are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

RULES = _ROOT / "rules"
WEIGHTS = _ROOT / "weights"  # written by the scripts in training/
QUESTS = _ROOT / "quests"
GRAMMARS = _ROOT / "grammars" / "en"
