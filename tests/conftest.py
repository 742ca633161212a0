import ctypes.util
import gc
import os

import pytest

from tests.support.repeats import take_reports

# At the usual threshold, a tenth of the fast tests' time goes on searching phrasebooks for garbage.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Only a Raven in a process of its own is ever killed, and that one still syncs."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def _no_voice_unless_slow(request, monkeypatch):
    """A fresh machine has no eSpeak, so a fast test that needs it must fail on every machine."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(ctypes.util, "find_library", lambda name: None)


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that the others run while it waits for sound."""
    items.sort(key=lambda item: item.path.name != "test_family_game.py")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item, call):
    """A report's properties are what reaches the summary from a parallel worker."""
    if call.when == "teardown":
        item.user_properties += [("repeats", report) for report in take_reports()]


def pytest_terminal_summary(terminalreporter):
    lines = [
        f"{report.nodeid}: {value}"
        for reports in terminalreporter.stats.values()
        for report in reports
        if getattr(report, "when", None) == "teardown"
        for name, value in report.user_properties
        if name == "repeats"
    ]
    if lines:
        terminalreporter.section("lines said again")
        terminalreporter.line("\n".join(sorted(lines)))
