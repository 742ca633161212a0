import shutil
from pathlib import Path

import pytest

from assistant.cli import flags
from assistant.dialogue.conversation import Conversation
from assistant.progress.games import library_in
from assistant.progress.library import GameLibrary
from assistant.saves.home import Home

HOME = Path(__file__).with_name("home")


@pytest.fixture
def home(tmp_path):
    """A home folder with the picnic quest in it."""
    return shutil.copytree(HOME, tmp_path / "home")


@pytest.fixture(scope="session")
def loaded():
    return library_in(HOME)


@pytest.fixture
def play(tmp_path, loaded):
    """Like `raven play junior --set ...`, but the files are loaded only once, to save time."""

    def play(*settings, heroes="fighter,wizard", new=False, game="junior", matcher=None):
        library = GameLibrary(Home(tmp_path), loaded.games, loaded.content, loaded.quests)
        start = flags.start_options(library, game, heroes, settings, new=new)
        conversation = Conversation(library, start, matcher)
        return conversation, conversation.start()

    return play
