"""How much a family's files may hold. The manual lists the same figures."""

FILES = 50
PROBLEMS = 40  # named for one file at a time
FILE_BYTES = 256_000
LINE = 4_000  # characters
NESTING = 8  # tables, or brackets and parts in a template
NAME = 60  # characters in a key
TEXT = 500  # characters in a wording or a template
NUMBER = 1_000_000
ENTRIES = 50  # heroes, monsters and so on, of each kind
SPELLINGS = 8  # sound-alikes for a word
TEMPLATE_SENTENCES = 20_000
GAME_SENTENCES = 200_000
