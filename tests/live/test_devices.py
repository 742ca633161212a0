"""The microphone and the loudspeaker, on real sounddevice streams."""

import queue
import threading
import time
from contextlib import closing

import pytest

from assistant.audio.device_stream import Wanted
from assistant.errors import UserError
from assistant.hearing.capture.microphone import Microphone
from assistant.hearing.capture_thread import CaptureThread
from assistant.hearing.listener import Listener
from assistant.messages import MicrophoneChange
from assistant.speaking.sinks import Loudspeaker
from assistant.speaking.speaker import Speaker
from assistant.speaking.voices import choose_voice
from tests.support.hearing import offering
from tests.support.players import model_folder, speak
from tests.support.pulse import eventually

pytestmark = pytest.mark.slow

LONG = "The dragon circles the tower, and circles it again, and again, and again, and again."


def test_an_unknown_device_is_refused_with_those_there_are(pulse):
    with pytest.raises(UserError, match=r"called 'tuba': .* --speaker one of .*'pulse'"):
        Loudspeaker(Wanted("tuba"), pytest.fail)
    with pytest.raises(UserError, match=r"called 'ear': .* --mic one of .*'pulse'"):
        Microphone(Wanted("ear"), pytest.fail, pytest.fail)


def test_a_stop_or_a_lost_loudspeaker_ends_the_reply_early(pulse, tmp_path):
    warnings, done = [], queue.Queue()
    voice = choose_voice("pyttsx3", None, pytest.fail)
    with closing(
        Speaker(voice, Loudspeaker(Wanted("pulse"), warnings.append), tmp_path)
    ) as speaker:
        horn = pulse.record()
        speaker.say([LONG] * 30, lambda: done.put("stopped"))
        eventually(lambda: horn.samples.any(), "Raven to speak")
        speaker.stop()
        assert done.get(timeout=30) == "stopped"
        eventually(lambda: horn.quiet_for > 0.8, "silence", limit=30)

        speaker.say([LONG] * 30, lambda: done.put("lost"))
        eventually(lambda: horn.quiet_for < 0.1, "Raven to speak again")
        pulse.stop()
        assert done.get(timeout=30) == "lost"
        speaker.say([LONG], lambda: done.put("unheard"))
        assert done.get(timeout=30) == "unheard"
        eventually(lambda: warnings, "the warning")
    [warning] = warnings
    assert warning.startswith("No loudspeaker is called 'pulse': plug it in")
    assert done.empty()


def test_a_microphone_that_is_missing_at_the_start_is_picked_up(pulse):
    pulse.stop()
    posts = queue.Queue()
    expecting = offering("seven")
    listener = Listener(model_folder())
    with closing(
        CaptureThread(listener, Wanted("pulse"), lambda *post: posts.put(post), strict=False)
    ) as capture:
        capture.start()
        capture.begin_reply(1, expecting, frozenset())
        capture.end_reply(expecting)
        missing, _ = posts.get(timeout=30)
        assert not missing.present
        assert "plug it in" in missing.fix
        asked = time.monotonic()
        eventually(lambda: capture.beat > asked, "a beat while there is no device")

        pulse.start()
        assert posts.get(timeout=30) == (MicrophoneChange(present=True, fix=""), 1)
        eventually(lambda: listener.clock > 0.3, "sound to flow")
        player = threading.Thread(target=pulse.speak, args=[speak("seven")])
        player.start()
        eventually(lambda: listener.in_speech, "the answer to begin")
        eventually(lambda: capture.level > 0.3, "the meter to rise")
        heard, revision = posts.get(timeout=30)
        player.join()
    assert (heard.sentence, revision) == ("seven", 1)
