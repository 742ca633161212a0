import re

import pytest

from assistant.cli.doctor import doctor
from assistant.models import catalogue
from tests.support.live import NO_SOUND
from tests.support.players import model_folder

pytestmark = pytest.mark.slow


def findings(capsys):
    lines = capsys.readouterr().out.splitlines()
    return {line[6:21].strip(): f"{line[:6].strip()} {line[21:]}" for line in lines}


def test_a_sound_table_is_well(pulse, tmp_path, capsys):
    horn = pulse.record()
    assert doctor(tmp_path, model_folder(), None, None)
    found = findings(capsys)
    assert re.match(r"note .* heard nothing", found.pop("microphone"))
    assert [finding[:2] for finding in found.values()] == ["ok"] * 8
    move, free = map(float, re.findall(r"takes ([\d.]+) s", found["speed"]))
    assert min(move, free) > 0
    assert horn.samples.any()


def test_each_fault_comes_with_its_cure(tmp_path, monkeypatch, capsys):
    for name, value in (NO_SOUND | {"RAVEN_MODELS": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    (tmp_path / catalogue.PIPER[0].name).write_text("torn")
    assert not doctor(tmp_path, None, None, None)
    found = findings(capsys)
    assert re.match(r"FAULT .*raven setup", found["speech model"])
    assert re.match(r"FAULT .*raven setup", found["moonshine"])
    assert re.match(r"FAULT .*raven setup", found["speed"])
    assert re.match(r"FAULT .*exact sentences.*raven setup", found["minilm"])
    assert re.match(r"FAULT .*damaged.*raven setup", found["piper voice"])
    assert re.match(r"FAULT .*plug one in", found["loudspeaker"])
    assert re.match(r"FAULT .*plug one in", found["microphone"])
    assert found["pyttsx3 voice"].startswith("ok")
