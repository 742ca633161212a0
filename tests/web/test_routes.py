"""The guards on the real server. Every request here goes to the Raven that the test started."""

import http.client
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psutil
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as some

from assistant.web.routes import LARGEST_BODY
from tests.support.play import ROOT
from tests.support.play import raven as run_raven
from tests.web.support import Served

pytestmark = pytest.mark.slow

PAGE = ROOT / "assistant" / "web" / "page"
JSON = {"Content-Type": "application/json"}
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)
ANY_TEXT = some.text(some.characters(), max_size=80)  # lone surrogates too
ANY_JSON = some.recursive(
    some.none() | some.booleans() | some.floats() | some.integers() | ANY_TEXT,
    lambda inner: (
        some.lists(inner) | some.dictionaries(some.sampled_from(["say", "ticket", "sound"]), inner)
    ),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def raven(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("home"), "junior", "--heroes", "rogue", "--text") as served:
        served.type("explore")
        yield served
        assert served.warnings.splitlines() == [f"raven: The screen is at {served.address}"]


def refusal(raven, method, path, **request):
    """The status of a request, which must change neither the save nor the display."""
    saved, ticket = raven.saved, raven.ticket()
    status = raven.http.request(method, path, **request).status_code
    assert (raven.saved, raven.ticket(), raven.has_printed) == (saved, ticket, False)
    return status


def test_it_listens_on_loopback_alone(raven):
    sockets = psutil.Process(raven.process.pid).net_connections()
    assert [s.laddr for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", raven.port)]


@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
        {"Host": "elsewhere.invalid"},
        {"Host": "localhost.elsewhere.invalid"},
        {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"},
    ],
)
def test_another_origin_or_host_name_is_refused(raven, header):
    tap = {"say": "search", "ticket": raven.ticket()}
    assert refusal(raven, "POST", "/tap", json=tap, headers=header) == 403
    assert refusal(raven, "GET", "/events", headers=header) == 403
    assert refusal(raven, "GET", "/", headers=header) == 403


def test_the_page_is_served_as_localhost_too_and_may_load_only_its_own_files(raven):
    page = raven.http.get("/", headers={"Host": f"localhost:{raven.port}"})
    assert "<title>Raven</title>" in page.text
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_each_file_of_the_page_is_served_with_its_type_and_is_never_cached(raven):
    types = {".html": "text/html", ".css": "text/css", ".js": "javascript", ".svg": "image/svg+xml"}
    for file in PAGE.iterdir():
        served = raven.http.get(f"/{file.name}")
        assert served.content == file.read_bytes()
        assert types.get(file.suffix, "") in served.headers["Content-Type"]
        assert served.headers["Cache-Control"] == "no-store"
        assert served.headers["X-Content-Type-Options"] == "nosniff"


def test_a_tap_must_be_json_and_small(raven):
    tap = json.dumps({"say": "status", "ticket": raven.ticket()}).encode()
    assert (
        refusal(raven, "POST", "/tap", content=tap, headers={"Content-Type": "text/plain"}) == 415
    )
    large = tap.ljust(LARGEST_BODY + 1)
    assert refusal(raven, "POST", "/tap", content=large, headers=JSON) == 413
    assert refusal(raven, "POST", "/tap", content=iter([tap, large]), headers=JSON) == 413
    assert raven.http.post("/tap", content=large[:-1], headers=JSON).status_code == 204
    assert raven.line()["heard"] == "status"


def test_a_tap_that_breaks_off_is_nothing(raven):
    ticket = raven.ticket()
    line = http.client.HTTPConnection("127.0.0.1", raven.port)
    line.request("POST", "/tap", b'{"say": "search"', JSON | {"Content-Length": "200"})
    line.close()
    assert raven.ticket() == ticket
    assert raven.tap("status")["heard"] == "status"


def test_of_many_taps_on_one_scene_one_counts(raven):
    tap = {"say": "status", "ticket": raven.ticket()}
    with ThreadPoolExecutor(6) as fingers:
        answers = fingers.map(lambda _: raven.http.post("/tap", json=tap).status_code, range(6))
    assert sorted(answers) == [204, 409, 409, 409, 409, 409]
    assert raven.line()["heard"] == "status"
    assert refusal(raven, "POST", "/tap", json=tap) == 409


@SEEDED
@given(some.binary() | ANY_JSON.map(lambda value: json.dumps(value).encode()))
@example(b"[" * LARGEST_BODY)
def test_any_body_is_refused_and_changes_nothing(raven, body):
    assume(not re.fullmatch(rb'{"sound": "(skip|mute|unmute)"}', body))
    assert refusal(raven, "POST", "/tap", content=body, headers=JSON) in (400, 409, 413)


@SEEDED
@given(some.sampled_from(["GET", "POST", "PUT", "DELETE"]), some.text(min_size=1))
@example("GET", "../routes.py")
@example("GET", "\0")
def test_any_other_address_is_refused_and_changes_nothing(raven, method, name):
    assume(name not in ["events", "tap", *(file.name for file in PAGE.iterdir())])
    path = "/" + quote(name, safe="").replace(".", "%2E")
    assert refusal(raven, method, path) in (404, 405)


@SEEDED
@given(ANY_TEXT | some.builds("call the rogue {}".format, ANY_TEXT))
@example("\ud800")
@example("fight " * 600)
@example("search, then undo")
def test_a_tap_that_is_no_button_or_is_refused_changes_nothing(raven, sentence):
    saved, before = raven.saved, raven.last
    tap = json.dumps({"say": sentence, "ticket": raven.ticket()})
    status = raven.http.post("/tap", content=tap, headers=JSON).status_code
    assert status in ((204, 400, 409) if sentence.startswith("call the") else (400, 409))
    if status != 204 or not raven.line()["ok"]:
        assert (raven.saved, raven.last["heroes"]) == (saved, before["heroes"])


def test_a_port_that_is_taken_is_refused_only_if_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        refused = run_raven(tmp_path, "play", "--text", "--kiosk", port)
        assert refused.returncode == 2
        assert f"Port {port} is in use" in refused.stderr.decode()

        monkeypatch.setenv("RAVEN_DEFAULT_KIOSK", str(port))
        with Served(tmp_path, "--text", port=None) as served:
            assert served.port != port
            assert served.tap("play junior")["game"] == "junior"
            served.process.stdin.close()
            assert served.process.wait(60) == 0, "--text still ends with its input"
