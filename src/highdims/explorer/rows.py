"""Some of the rows, as a value that can be compared and kept: an eighth of a byte for each."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass

import numpy as np

from highdims.base.space import Integers


@dataclass(frozen=True)
class Rows:
    bits: bytes = b""

    @classmethod
    def of(cls, numbers: Integers | list[int]) -> "Rows":
        return cls(np.packbits(np.bincount(np.asarray(numbers, np.intp)) > 0).tobytes())

    @classmethod
    def from_text(cls, text: str) -> "Rows":
        return cls(zlib.decompress(b64decode(text)))

    def as_text(self) -> str:
        return b64encode(zlib.compress(self.bits, 1)).decode()

    def __contains__(self, row: int) -> bool:
        return row // 8 < len(self.bits) and bool(self.bits[row // 8] & 0x80 >> row % 8)

    def __len__(self) -> int:
        return int.from_bytes(self.bits).bit_count()

    @property
    def numbers(self) -> Integers:
        """In rising order."""
        return np.flatnonzero(np.unpackbits(np.frombuffer(self.bits, np.uint8)))
