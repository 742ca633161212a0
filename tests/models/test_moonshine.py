"""The choice of Moonshine's size."""

import itertools

import pytest

from assistant.cli import moonshine
from assistant.errors import UserError
from assistant.hearing.recognizers import moonshine_model
from assistant.models import places

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("first", "later", "size"), [(0.04, 0.4, "base"), (0.4, 0.04, "tiny")])
def test_the_size_is_chosen_once_by_the_machines_speed(tmp_path, monkeypatch, first, later, size):
    for each in ("base", "tiny"):
        (tmp_path / f"moonshine-{each}").symlink_to(places.moonshine_folder(each))
    monkeypatch.setenv("RAVEN_MODELS", str(tmp_path))
    monkeypatch.delenv("RAVEN_MOONSHINE", raising=False)
    for seconds in (first, later):
        monkeypatch.setattr(moonshine_model, "thread_time", itertools.count(0, seconds).__next__)
        assert moonshine.chosen_size() == size


def test_a_size_that_does_not_exist_is_refused(monkeypatch):
    monkeypatch.setenv("RAVEN_MOONSHINE", "huge")
    with pytest.raises(UserError, match="base or tiny"):
        moonshine.chosen_size()
