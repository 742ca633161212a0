"""`raven setup` against a server on loopback."""

import hashlib
import io
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import chain

import pytest

from assistant.cli.setup import setup
from assistant.errors import UserError
from assistant.hearing.recognizers.vosk_model import NEEDED
from assistant.models import catalogue, places


def zipped_model():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in NEEDED:
            archive.writestr(f"model/{name}", name * 100)
    return packed.getvalue()


FILES = {"model.zip": zipped_model(), "voice.onnx": b"voice" * 999, "voice.onnx.json": b"{}"}
FILES |= {"encoder.onnx": b"encoder", catalogue.MOONSHINE_DECODER: b"decoder", "mini.onnx": b"mini"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.server.faults.get(self.path)
        body = FILES[self.path.rpartition("/")[2]]
        self.send_response(404 if fault == "missing" else 200)
        if fault != "unsized":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:-1], "wrong": body[::-1]}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.faults = [], {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def download(name, *mirrors):
            sources = tuple(f"http://127.0.0.1:{server.server_port}/{m}/{name}" for m in mirrors)
            return catalogue.Download(name, hashlib.sha256(FILES[name]).hexdigest(), sources)

        voice = (download("voice.onnx", "hub"), download("voice.onnx.json", "hub"))
        monkeypatch.setattr(catalogue, "VOSK", download("model.zip", "maker", "hub"))
        monkeypatch.setattr(catalogue, "PIPER", voice)
        monkeypatch.setattr(catalogue, "MOONSHINE", {})
        monkeypatch.setattr(catalogue, "MATCHER", ())
        server.download = download
        monkeypatch.setenv("RAVEN_MODELS", str(tmp_path / "models"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def every_model(server, monkeypatch):
    """The real conversion is run by tests/support/models.py, and its result by tests/hearing."""

    def convert(folder):
        (folder / catalogue.MOONSHINE_DECODER).rename(folder / "converted.onnx")

    moonshine = [server.download(n, "hub") for n in ("encoder.onnx", catalogue.MOONSHINE_DECODER)]
    monkeypatch.setattr(catalogue, "MOONSHINE", {"base": moonshine})
    monkeypatch.setattr(catalogue, "MATCHER", [server.download("mini.onnx", "hub")])
    monkeypatch.setattr("assistant.cli.setup._convert_moonshine", convert)
    monkeypatch.setattr("assistant.models.moonshine_adapters.merged", lambda *_: b"adapted")
    return server


def is_model(folder):
    return all((folder / name).read_text() == name * 100 for name in NEEDED)


def test_it_fetches_both_once(server, tmp_path):
    assert places.piper_voice() is None
    setup(tmp_path, None)
    setup(tmp_path, None)
    assert server.asked == ["/maker/model.zip", "/hub/voice.onnx", "/hub/voice.onnx.json"]
    assert is_model(places.vosk_folder(None))
    assert places.piper_voice() == tmp_path / "models" / "voice.onnx"


def test_a_server_need_not_tell_the_size(server, tmp_path):
    server.faults = {"/hub/voice.onnx": "unsized"}
    setup(tmp_path, None)
    assert places.piper_voice()


@pytest.mark.parametrize("fault", ["missing", "cut", "wrong"])
def test_the_second_source_stands_in(server, tmp_path, fault):
    server.faults = {"/maker/model.zip": fault}
    setup(tmp_path, None)
    assert is_model(places.vosk_folder(None))


@pytest.mark.parametrize("fault", ["missing", "cut", "wrong"])
def test_a_broken_model_is_not_kept_and_the_voice_still_comes(server, tmp_path, fault):
    server.faults = {"/maker/model.zip": fault, "/hub/model.zip": fault}
    with pytest.raises(UserError, match=r"^Cannot download model\.zip .* again\.$"):
        setup(tmp_path, None)
    assert sorted(path.name for path in (tmp_path / "models").iterdir()) == [
        "voice.onnx",
        "voice.onnx.json",
    ]


@pytest.mark.parametrize(
    ("second", "cure", "wrong_cure"),
    [("wrong", "upgrade Raven", "network"), ("cut", "check the network", "upgrade")],
)
def test_a_changed_file_is_not_blamed_on_the_network(server, tmp_path, second, cure, wrong_cure):
    server.faults = {"/maker/model.zip": "missing", "/hub/model.zip": second}
    with pytest.raises(UserError, match=cure) as caught:
        setup(tmp_path, None)
    assert wrong_cure not in str(caught.value)


def test_a_file_on_the_hub_is_asked_for_by_its_commit_and_then_on_main():
    for file in [*catalogue.PIPER, *catalogue.MATCHER, *chain(*catalogue.MOONSHINE.values())]:
        pinned, moving = file.sources
        assert re.subn("/[0-9a-f]{40}/", "/main/", pinned) == (moving, 1)


def test_half_a_voice_is_not_used(server, tmp_path):
    server.faults = {"/hub/voice.onnx.json": "cut"}
    with pytest.raises(UserError, match=r"voice\.onnx\.json"):
        setup(tmp_path, None)
    assert places.piper_voice() is None
    assert is_model(places.vosk_folder(None))


def test_damage_is_repaired_and_a_killed_download_cleared(server, tmp_path):
    setup(tmp_path, None)
    places.piper_voice().write_bytes(b"torn")
    (places.vosk_folder(None) / NEEDED[0]).write_bytes(b"torn")
    left = tmp_path / "models" / ".raven-download"
    left.mkdir()
    (left / "model.zip").write_bytes(b"half")
    assert places.piper_voice() is None

    setup(tmp_path, None)
    assert places.piper_voice()
    assert is_model(places.vosk_folder(None))
    assert not left.exists()


@pytest.mark.parametrize("made", [True, False])
def test_the_model_goes_where_it_is_wanted(server, tmp_path, made):
    if made:
        (tmp_path / "mine").mkdir()
    setup(tmp_path, tmp_path / "mine")
    assert is_model(tmp_path / "mine")
    assert not places.vosk_folder(None).exists()


def test_a_folder_of_other_things_is_left_alone(server, tmp_path):
    (tmp_path / "photo.jpg").write_text("precious")
    with pytest.raises(UserError, match="new or empty folder"):
        setup(tmp_path, tmp_path)
    assert (tmp_path / "photo.jpg").read_text() == "precious"


def test_an_unwritable_place_is_named(server, tmp_path):
    (tmp_path / "models").touch()
    with pytest.raises(UserError, match=r"Cannot write to .*models"):
        setup(tmp_path, None)


def test_without_piper_no_voice_is_fetched(server, tmp_path, monkeypatch):
    monkeypatch.setattr(places, "find_spec", lambda name: None)
    setup(tmp_path, None)
    assert server.asked == ["/maker/model.zip"]


def test_moonshine_and_the_matcher_come_though_vosk_does_not(every_model, tmp_path):
    every_model.faults = {"/maker/model.zip": "missing", "/hub/model.zip": "missing"}
    assert places.matcher_folder() is None
    with pytest.raises(UserError, match=r"model\.zip"):
        setup(tmp_path, None)
    assert (places.moonshine_folder("base") / "converted.onnx").read_bytes() == b"decoder"
    assert (places.matcher_folder() / "mini.onnx").read_bytes() == b"mini"


def test_half_of_moonshine_is_not_kept(every_model, tmp_path):
    every_model.faults = {f"/hub/{catalogue.MOONSHINE_DECODER}": "wrong"}
    with pytest.raises(UserError, match="wrong checksum"):
        setup(tmp_path, None)
    assert not places.moonshine_folder("base").exists()
    assert places.matcher_folder()


def test_only_damaged_models_are_fetched_again(every_model, tmp_path):
    setup(tmp_path, None)
    every_model.asked.clear()
    setup(tmp_path, None)
    assert every_model.asked == []

    (places.moonshine_folder("base") / "converted.onnx").write_bytes(b"torn")
    (places.matcher_folder() / "mini.onnx").write_bytes(b"torn")
    assert places.matcher_folder() is None
    setup(tmp_path, None)
    assert len(every_model.asked) == 3
    assert (places.moonshine_folder("base") / "converted.onnx").read_bytes() == b"decoder"
    assert places.matcher_folder()
