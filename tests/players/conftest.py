import shutil
from functools import partial

import pytest

from assistant.progress.games import library_in
from tests.quest.conftest import HOME
from tests.support.play import ROOT, start_game

SAMPLE = ROOT / "tests/saves/samples/players-1/players.json"


@pytest.fixture(scope="session")
def content():
    return library_in(HOME).content


@pytest.fixture
def home(tmp_path):
    """It has the picnic quest, and knows Zoë, Leo and Mia."""
    shutil.copytree(HOME, tmp_path, dirs_exist_ok=True)
    shutil.copy(SAMPLE, tmp_path)
    return tmp_path


@pytest.fixture
def play(home, content):
    return partial(start_game, home, content=content)


def party(conversation):
    return [(hero.name, hero.kind, hero.age) for hero in conversation.state.stage.state.party]


def stored(home):
    """The players as another Raven would find them on the disk."""
    return {player.name: player for player in library_in(home).players.everyone}
