"""The adapters and the choice of size, on copies of the real models as a release left them."""

import itertools
import shutil

import numpy as np
import onnx
import pytest

from assistant.cli import moonshine
from assistant.cli.hear import open_listener
from assistant.cli.setup import set_up_moonshine
from assistant.errors import UserError
from assistant.hearing.recognizers import moonshine_model
from assistant.models import catalogue, fetching, places
from assistant.models.moonshine_adapters import read_weights
from tests.support.players import model_folder

pytestmark = pytest.mark.slow


@pytest.fixture
def released(tmp_path, monkeypatch):
    """The tiny model's folder, with no adapters in it and nowhere to download from."""
    source, folder = places.moonshine_folder("tiny"), tmp_path / "moonshine-tiny"
    left_out = shutil.ignore_patterns(moonshine_model.ENCODER, "adapters.*", "raven-*")
    fetching.fetch_and_convert(
        [],
        folder,
        None,
        lambda to: shutil.copytree(source, to, ignore=left_out, dirs_exist_ok=True),
    )
    monkeypatch.setattr(fetching, "_retrieve", lambda *_: pytest.fail("a download"))
    monkeypatch.setenv("RAVEN_MODELS", str(tmp_path))
    monkeypatch.delenv("RAVEN_MOONSHINE", raising=False)
    return folder


def test_an_upgrade_merges_the_adapters_with_no_download(released):
    set_up_moonshine("tiny")
    assert fetching.intact(released)
    published, adapted = (
        read_weights(onnx.load(released / name).graph)
        for name in (catalogue.MOONSHINE_ENCODER, moonshine_model.ENCODER)
    )
    with np.load(places.adapters("tiny")) as parts:
        for layer in published.keys() - {"/conv1"}:
            trained = parts[f"{layer}:down"].astype(float) @ parts[f"{layer}:up"]
            change = adapted[layer] - published[layer]
            change = change.reshape(len(change), -1).T if change.ndim == 3 else change
            half_a_step = np.abs(adapted[layer]).max() / 254
            assert np.abs(change - trained).max() < 1.01 * half_a_step, layer
            least = 0.999 if layer.startswith("/conv") else 0.8  # the others are rounded to 8 bits
            assert np.corrcoef(change.ravel(), trained.ravel())[0, 1] > least, layer


def test_the_first_start_merges_them_if_setup_was_not_run(released):
    assert open_listener(model_folder(), pytest.fail).missing is None


def test_new_adapters_replace_the_old(released, tmp_path, monkeypatch):
    moonshine.adapt("tiny")
    old = places.checksum(released / moonshine_model.ENCODER)
    with np.load(places.adapters("tiny")) as parts:
        np.savez(tmp_path / "moonshine-tiny.npz", **{name: parts[name] / 2 for name in parts})
    monkeypatch.setattr(places, "WEIGHTS", tmp_path)
    assert not moonshine.is_adapted("tiny")
    moonshine.adapt("tiny")
    assert moonshine.is_adapted("tiny")
    assert places.checksum(released / moonshine_model.ENCODER) != old


def test_a_torn_merge_is_noticed(released):
    moonshine.adapt("tiny")
    (released / moonshine_model.ENCODER).write_text("torn")
    assert fetching.damaged(released)


@pytest.mark.parametrize(("first", "later", "size"), [(0.04, 0.4, "base"), (0.4, 0.04, "tiny")])
def test_the_size_is_chosen_once_by_the_machines_speed(released, monkeypatch, first, later, size):
    places.moonshine_folder("base").mkdir()
    for seconds in (first, later):
        monkeypatch.setattr(moonshine_model, "thread_time", itertools.count(0, seconds).__next__)
        assert moonshine.chosen_size() == size


def test_a_size_that_does_not_exist_is_refused(monkeypatch):
    monkeypatch.setenv("RAVEN_MOONSHINE", "huge")
    with pytest.raises(UserError, match="base or tiny"):
        moonshine.chosen_size()
