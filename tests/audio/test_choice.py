"""Which device is tried first, from lists like those that PortAudio and the kernel give on a Pi."""

import pytest

from assistant.audio import cards, choice

KERNELS_LIST = """\
 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [USB            ]: USB-Audio - Speakerphone 410
                      Speakerphone 410 at usb-xhci-hcd.0-1, full speed
 2 [Device         ]: USB-Audio - Studio Microphone
                      Studio Microphone at usb-xhci-hcd.0-2, full speed
 3 [UACDemoV10     ]: USB-Audio - Mini speaker
                      Mini speaker at usb-xhci-hcd.1-1, full speed
"""
HDMI = ("vc4hdmi0", 0, 2)
PUCK = ("Speakerphone 410: USB Audio (hw:1,0)", 1, 2)
MIC = ("Studio Microphone: USB Audio (hw:2,0)", 0, 2)  # as listed while it is recording
SPEAKER = ("Mini speaker: Audio (hw:3,0)", 0, 2)
DEFAULT = ("default", 0, 128)
PIPEWIRE = ("pipewire", 64, 64)
ARRAY = ("Microphone Array: USB Audio (hw:2,0)", 6, 2)
SERVED = [("pulse", 32, 32), ("default", 32, 32)]


@pytest.fixture
def present(tmp_path):
    (tmp_path / "cards").write_text(KERNELS_LIST)
    for stream in ("card0/pcm0p", "card1/pcm0c", "card2/pcm0c", "card3/pcm0p"):
        (tmp_path / stream).mkdir(parents=True)
    return cards.read_cards(tmp_path)


def devices(present, listed, kind):
    found = [
        {"index": n, "name": name, "max_input_channels": ins, "max_output_channels": outs}
        | {"default_samplerate": 16000.0}
        for n, (name, ins, outs) in enumerate(listed)
    ]
    return choice.devices_in(found, kind, len(found) - 1, present)


@pytest.mark.parametrize(
    ("listed", "kind", "name", "chosen"),
    [
        ([HDMI, PUCK, DEFAULT], "input", "", PUCK),
        ([HDMI, PUCK, DEFAULT], "output", "", PUCK),
        ([HDMI, DEFAULT], "output", "", DEFAULT),
        ([("sysdefault", 0, 2), HDMI, ("default", 0, 0)], "output", "", HDMI),
        ([HDMI, DEFAULT], "input", "", None),
        ([HDMI, PUCK, *SERVED], "input", "", SERVED[0]),
        ([HDMI, PUCK, *SERVED], "output", "", SERVED[0]),
        ([PUCK, PIPEWIRE, DEFAULT], "output", "", PIPEWIRE),
        ([MIC, SPEAKER, DEFAULT], "output", "", SPEAKER),
        ([MIC, PUCK, DEFAULT], "output", "", PUCK),
        ([HDMI, PUCK, DEFAULT], "output", "HDMI", HDMI),
        ([HDMI, PUCK, DEFAULT], "output", "vc4-hdmi-0", HDMI),
        ([PUCK, SPEAKER, DEFAULT], "output", "uacdemo", SPEAKER),
        ([HDMI, PUCK, DEFAULT], "input", "HDMI", None),
        ([("sysdefault", 0, 2), DEFAULT], "output", "default", DEFAULT),
    ],
)
def test_the_first_choice(present, listed, kind, name, chosen):
    ranked = choice.rank(devices(present, listed, kind), kind, name)
    assert (ranked[0].name if ranked else None) == (chosen and chosen[0])


def test_the_checked_device_is_found_again_under_another_card_number(present):
    [checked] = devices(present, [("Speakerphone 410: USB Audio (hw:7,0)", 1, 2)], "output")
    listed = devices(present, [HDMI, SPEAKER, PUCK, DEFAULT], "output")
    assert choice.rank(listed, "output", preferred=checked.key)[0].name == PUCK[0]


def test_a_sound_check_tries_each_card_once(present):
    listed = devices(present, [HDMI, PUCK, ("dmix", 0, 2), DEFAULT], "output")
    tried = choice.distinct(choice.rank(listed, "output"))
    assert [device.name for device in tried] == [PUCK[0], HDMI[0]]


def test_a_speakerphone_that_offers_16_khz_is_played_at_48_first(present):
    [puck] = devices(present, [PUCK], "output")
    assert choice.rates(puck, "output") == [48000, 16000]
    assert choice.rates(puck, "input") == [16000, 48000]


@pytest.mark.parametrize(
    ("listed", "opened", "weights"),
    [
        (ARRAY, 6, [1, 0, 0, 0, 0, 0]),
        (ARRAY, 2, [1, 0]),
        ((ARRAY[0], 2, 0), 2, [0.5, 0.5]),  # its one microphone may be on either side
        (PUCK, 1, [1]),
        (PIPEWIRE, 2, [0.5, 0.5]),
    ],
)
def test_only_an_arrays_first_channel_is_heard(present, listed, opened, weights):
    [microphone] = devices(present, [listed], "input")
    assert choice.channel_weights(microphone, opened) == weights


def test_a_card_that_drops_out_and_returns_is_new(tmp_path):
    (file := tmp_path / "pcmC1D0p").touch()
    before = cards.device_files(tmp_path)
    file.rename(tmp_path / "gone")
    file.touch()
    assert cards.device_files(tmp_path) - before
