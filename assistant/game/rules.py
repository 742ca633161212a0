"""The part of a rules file that every game has."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Count = Annotated[int, Field(ge=1, le=99)]
Amount = Annotated[int, Field(ge=0, le=20)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Seconds = Annotated[float, Field(gt=0, le=3600)]


class Entry(BaseModel):
    """A table in a data file. An unknown key is a slip of the pen, so it is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Pace(Entry):
    reply_words: Count
    reminder_after: Seconds
    doze_after: Seconds
    story_pause: Seconds
    rounds_per_story: dict[Literal["more", "some", "fewer"], Annotated[float, Field(gt=0)]]


class Rules(Entry):
    format: Literal[1]
    most_players: Annotated[int, Field(ge=1, le=5)]
    colours: Annotated[list[str], Field(min_length=5)]
    wears: dict[str, str] = {}
    pace: Pace
    names_at_setup: bool
    heroes: Mapping[str, Entry]
    settings: dict[str, Annotated[list[str], Field(min_length=1)]] = {}
    presets: dict[str, dict[str, str]] = {}
    outside_presets: list[str] = []  # settings that a preset leaves as they are

    @property
    def defaults(self) -> dict[str, str]:
        return {setting: values[0] for setting, values in self.settings.items()}

    def preset(self, name: str) -> dict[str, str]:
        reset = {k: v for k, v in self.defaults.items() if k not in self.outside_presets}
        return reset | self.presets[name]

    @model_validator(mode="after")
    def _presets_hold_real_settings(self) -> Self:
        for name, preset in self.presets.items():
            for setting, value in preset.items():
                if value not in self.settings.get(setting, ()):
                    raise ValueError(f"presets.{name}: {setting} cannot be {value!r}")
        return self
