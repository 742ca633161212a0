"""MiniLM's vectors for the training sentences, kept between runs."""

from collections import defaultdict

import numpy as np

_BATCH = 32


class CachedEncoder:
    def __init__(self, encoder, path):
        self._encoder, self._path, self._known = encoder, path, {}
        if path.exists():
            with np.load(path) as file:
                texts = bytes(file["texts"]).decode().split("\n")
                self._known = dict(zip(texts, file["vectors"], strict=True))

    def __contains__(self, word):
        return word in self._encoder

    def encode(self, text):
        return self.encode_all([text])[0]

    def encode_all(self, texts):
        by_length = defaultdict(list)
        for text in sorted({text for text in texts if text not in self._known}):
            pieces = self._encoder.pieces(text)
            by_length[len(pieces)].append((text, pieces))
        for same in by_length.values():
            for start in range(0, len(same), _BATCH):
                batch, pieces = zip(*same[start : start + _BATCH], strict=True)
                vectors = self._encoder.encode_pieces(pieces).astype(np.float16)
                self._known.update(zip(batch, vectors, strict=True))
        return np.array([self._known[text] for text in texts], dtype=np.float32)

    def save(self):
        texts = np.frombuffer("\n".join(self._known).encode(), dtype=np.uint8)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(self._path, texts=texts, vectors=np.array(list(self._known.values())))
