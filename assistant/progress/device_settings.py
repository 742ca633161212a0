"""What suits this machine's sound devices and screen, in devices.json. It is in no backup."""

import logging
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from assistant.saves.disk import CannotSave
from assistant.saves.home import Home

_log = logging.getLogger(__name__)


class SoundDevice(BaseModel):
    preferred: str = ""
    levels: dict[str, Annotated[int, Field(ge=0, le=100)]] = {}  # for each device that was used


class DeviceSettings(BaseModel):
    format: Literal[1] = 1
    sound_checked: bool = False
    speaker: SoundDevice = SoundDevice()
    microphone: SoundDevice = SoundDevice()
    screen_turn: Literal[0, 90, 180, 270] = 0  # degrees clockwise


class DeviceStore:
    """A file that cannot be used does not stop Raven, and is copied before it is replaced."""

    def __init__(self, home: Home) -> None:
        self._disk, self._path = home.disk, home.folder / "devices.json"
        self.settings, self._unusable = DeviceSettings(), False
        try:
            self.settings = DeviceSettings.model_validate_json(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValidationError):
            self._unusable = True
            _log.warning(f'{self._path} cannot be used. Say "sound check" to make a new one.')

    def write(self) -> bool:
        """False if it failed."""
        content = self.settings.model_dump_json().encode()
        try:
            self._disk.replace(self._path, content, damaged=self._unusable)
        except CannotSave as error:
            _log.warning("%s", error)
            return False
        self._unusable = False
        return True
