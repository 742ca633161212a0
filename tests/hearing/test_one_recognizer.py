"""Either recogniser carries on alone."""

import pytest

from assistant.cli.hear import open_listener
from assistant.errors import UserError
from assistant.hearing.recognizers import moonshine_model
from assistant.models import places
from tests.support.hearing import acts, framed, new_listener
from tests.support.players import model_folder, speak

pytestmark = pytest.mark.slow


def assert_it_hears(listener, d20):
    for words, command in [("fourteen", "fourteen"), ("i rolled a six", "six"), ("undo", "undo")]:
        assert acts(listener, d20, framed(speak(words, "rms"))) == [command]
    assert acts(listener, d20, framed(speak("I am seven and my brother is nine", "rms"))) == []


def test_without_vosk_moonshine_listens(d20):
    warnings = []
    listener = open_listener(None, warnings.append)  # the tests keep Vosk's model elsewhere
    [warning] = warnings
    assert "raven setup" in warning
    assert "Moonshine alone" in warning
    assert listener.missing == "vosk"
    assert_it_hears(listener, d20)


def test_with_moonshine_damaged_vosk_listens(d20, tmp_path, monkeypatch):
    monkeypatch.setenv("RAVEN_MODELS", str(tmp_path))
    places.moonshine_folder("base").mkdir()
    (places.moonshine_folder("base") / moonshine_model.ENCODER).write_text("torn")
    warnings = []
    listener = open_listener(model_folder(), warnings.append)
    [warning] = warnings
    assert "cannot be loaded" in warning
    assert "Vosk alone" in warning
    assert listener.missing == "moonshine"
    assert_it_hears(listener, d20)


def test_a_model_that_the_user_named_must_load(tmp_path):
    with pytest.raises(UserError, match="no speech model"):
        open_listener(tmp_path / "nowhere", print)


def test_the_smaller_moonshine_hears(d20):
    assert_it_hears(new_listener(vosk=False, moonshine="tiny"), d20)
