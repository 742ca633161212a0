"""Casts the roles: Vosk listens for the grammar, and Moonshine for free wording."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from assistant.errors import UserError
from assistant.hearing.recognizers.beam_search import BeamSearch
from assistant.hearing.recognizers.moonshine_model import MoonshineModel
from assistant.hearing.recognizers.roles import FreeRecognizer, GrammarRecognizer
from assistant.hearing.recognizers.vosk_decoder import VoskRecognizer
from assistant.hearing.recognizers.vosk_model import load_model
from assistant.memory import release_free_memory

_Model = TypeVar("_Model")


class Recognizers:
    """Either may be missing, but not both."""

    def __init__(self, vosk: Path | None, moonshine: Path | None) -> None:
        self.faults: dict[str, UserError] = {}  # by the model that could not be loaded
        with ThreadPoolExecutor(1, "vosk") as loader:
            loading = loader.submit(self._load, "vosk", load_model, vosk)
            network = self._load("moonshine", MoonshineModel, moonshine)
            model = loading.result()
        if not (model or network):
            raise self.faults.get("vosk") or self.faults["moonshine"]
        self.grammar: GrammarRecognizer | None = VoskRecognizer(model) if model else None
        self.free: FreeRecognizer | None = BeamSearch(network) if network else None
        self.missing = "vosk" if not model else None if network else "moonshine"
        release_free_memory()

    def _load(
        self, name: str, load: Callable[[Path], _Model], folder: Path | None
    ) -> _Model | None:
        try:
            return load(folder) if folder else None
        except UserError as fault:
            self.faults[name] = fault
            return None
