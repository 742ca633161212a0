import re

import pytest

from assistant.progress.games import GAMES, built_in_game
from tests.docs.pages import README, SHEETS, pages
from tests.docs.walkthroughs import replay
from tests.support.play import ROOT

MANUAL = sorted((ROOT / "docs").rglob("*.md"))


def test_the_generated_pages_are_up_to_date():
    stale = [path.name for path, text in pages().items() if path.read_text() != text]
    assert not stale, "run python -m tests.docs.pages"


@pytest.mark.slow
def test_the_exchange_in_the_readme_is_real():
    assert replay(README.read_text()) == README.read_text(), "run python -m tests.docs.pages"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    for page in [README, *MANUAL]:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {file}#{anchor}"


def test_the_readme_links_to_every_page():
    readme = README.read_text()
    assert [page.name for page in MANUAL if str(page.relative_to(ROOT)) not in readme] == []


def test_the_source_files_that_the_manual_names_exist():
    for page in [README, *MANUAL]:
        for path in re.findall(r"`((?:assistant|tests|deploy)/[\w./-]*)`", page.read_text()):
            is_example = re.search("maze|GAME", path)
            assert is_example or (ROOT / path).exists(), f"{page.name} names {path}"


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_has_every_command_and_only_sentences_that_can_be_heard(game):
    book, rows = (
        built_in_game(game).phrasebook(),
        [*SHEETS[game].values(), *SHEETS["common"].values()],
    )
    printed = {sentence for row in rows for sentence in row}
    assert printed <= {sentence for wordings in book.wordings.values() for sentence in wordings}
    assert {book.understand(s).name for s in printed} == {command.name for command in book.wordings}
