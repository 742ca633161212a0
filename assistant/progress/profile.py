"""What a family keeps across all games, in settings.json."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field, ValidationError

from assistant.saves.disk import CannotSave
from assistant.saves.home import Home
from assistant.story.memory import Audience

MOST_STEPS = 3  # that volume and speed go up or down
Steps = Annotated[int, Field(ge=-MOST_STEPS, le=MOST_STEPS)]
PREFERENCES: dict[str, tuple[str, ...]] = {
    name: get_args(Audience.model_fields[name].annotation)
    for name in ("stories", "length", "tutorial")
}


class Profile(Audience):
    format: Literal[1] = 1
    last_game: str | None = None
    volume: Steps = 0
    loudest: Steps | None = None  # a parent's limit on `volume`
    speed: Steps = 0
    cards: dict[str, Literal["at_will", "daily", "boost", "weaken", "heal"]] = {}  # by printed name


class ProfileStore:
    """Reads as much of the settings as makes sense, and writes them only when they change."""

    def __init__(self, home: Home) -> None:
        self._home = home
        settings = home.read_settings()
        self.damaged = settings is None
        try:
            self.profile = Profile.model_validate(settings or {})
        except ValidationError as error:
            bad = {found["loc"][0] for found in error.errors()}
            good = {key: value for key, value in (settings or {}).items() if key not in bad}
            self.profile, self.damaged = Profile.model_validate(good), True
        self._written = self.profile.clone()

    def update(self, fields: Mapping[str, object]) -> None:
        self.profile = self.profile.model_copy(update=fields)

    def write_if_changed(self, *ignoring: str) -> bool:
        """A change in the fields named is not worth a write of its own. False if it failed."""
        now, before = (p.model_dump(exclude=set(ignoring)) for p in (self.profile, self._written))
        if now != before or self.damaged:
            try:
                self._home.write_settings(self.profile.model_dump(), damaged=self.damaged)
            except CannotSave:
                return False
            self._written, self.damaged = self.profile.clone(), False
        return True
