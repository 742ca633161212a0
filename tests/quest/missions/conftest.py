import pytest

from assistant.quest.missions.loading import SAVES


@pytest.fixture(scope="session")
def mission(loaded):
    return loaded.content(SAVES["mission"])


@pytest.fixture(scope="session")
def tale(loaded):
    return loaded.content(SAVES["tale"])
