"""The loudspeaker's callback."""

from array import array
from types import SimpleNamespace

from assistant.audio.device_process import Flow

FRAMES = 160
CLOCK = SimpleNamespace(outputBufferDacTime=0, currentTime=0)


def play(flow, blocks):
    """The left channel of what reaches a stereo device."""
    played = array("h")
    for _ in range(blocks):
        out = bytearray(4 * FRAMES)
        flow.play(out, FRAMES, CLOCK, None)
        stereo = array("h", out)
        assert stereo[::2] == stereo[1::2]
        played += stereo[::2]
    return played


def test_a_sound_is_lowered_in_its_middle_and_reported_as_it_was_played():
    flow = Flow()
    flow.rate = 16000
    played = play(flow, 13)
    flow.orders.append(("play", 0, array("h", [10000] * 2000).tobytes()))
    played += play(flow, 2)
    flow.orders.append(("lowered", True))
    played += play(flow, 2)
    assert played[15 * FRAMES - 1] == 10000
    assert 0 < played[-FRAMES] < 10000 / 4  # by more than 12 dB, within one block
    flow.orders.extend([("stop",), ("play", 1, array("h", [7] * 10).tobytes())])
    played += play(flow, 40)
    assert played[17 * FRAMES : 17 * FRAMES + 11].tolist() == [7] * 10 + [0]

    reported = b""
    while not flow.outbox.empty():
        kind, *details = flow.outbox.get()
        if kind == "played":
            position, pcm, _ = details
            reported = reported.ljust(2 * position - len(pcm), b"\0") + pcm
    assert len(reported) > 2 * 40 * FRAMES
    assert played.tobytes().startswith(reported)


def test_gaps_in_a_sound_are_reported_and_many_call_for_a_longer_buffer():
    flow, out = Flow(), bytearray(4 * FRAMES)
    flow.rate = 16000
    flow.play(out, FRAMES, CLOCK, "underflow")  # of silence, which nobody hears
    flow.orders.append(("play", 0, bytes(20 * FRAMES)))
    play(flow, 1)
    for _ in range(5):
        assert not flow.keeps_breaking_up
        flow.play(out, FRAMES, CLOCK, "underflow")
    assert flow.keeps_breaking_up
    assert [flow.outbox.get() for _ in range(flow.outbox.qsize())].count(("gap",)) == 5


def test_sound_that_nobody_collects_ends_in_a_gap():
    flow = Flow()
    flow.rate = 16000
    clock = SimpleNamespace(currentTime=0, inputBufferAdcTime=0)
    for _ in range(600):
        flow.record(bytes(2 * FRAMES), FRAMES, clock, None)
    *sound, last = [flow.outbox.get()[0] for _ in range(flow.outbox.qsize())]
    assert (set(sound), last) == ({"sound"}, "gap")
