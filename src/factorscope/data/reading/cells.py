"""`Cells`: a column of text, kept so that each distinct text is interpreted only once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from factorscope.arrays import Ints, Mask

_BLANKS = " \t\r\n\0\u00a0\u2009\u200b\u202f\u3000\ufeff"


def arrow_copy(data: bytes) -> pa.Buffer:
    """Arrow's threads abort the process if they let go of Python's memory while it exits."""
    buffer = pa.allocate_buffer(len(data))
    memoryview(buffer).cast("B")[:] = data
    return buffer


@dataclass(frozen=True)
class Cells:
    """Cell k holds `texts[codes[k]]`. A text may be listed more than once."""

    codes: Ints
    texts: pa.Array

    @classmethod
    def of(cls, texts: Sequence[str] | pa.Array) -> Cells:
        return cls.encoded(pa.array(texts, pa.string()).dictionary_encode())

    @classmethod
    def encoded(cls, array: pa.Array) -> Cells:
        """From Arrow's text, with or without a dictionary. Spaces round a text are dropped."""
        if pa.types.is_dictionary(array.type):
            return cls(array.indices.to_numpy(), pc.utf8_trim(array.dictionary, _BLANKS))
        return cls(np.arange(len(array), dtype=np.int32), pc.utf8_trim(array, _BLANKS))

    @classmethod
    def joined(cls, parts: Sequence[Cells]) -> Cells:
        """The parts, end to end."""
        starts = np.cumsum([0] + [len(part.texts) for part in parts]).tolist()
        codes, end = np.concatenate([part.codes for part in parts]), 0
        for part, start in zip(parts, starts, strict=False):
            codes[end : end + len(part)] += start
            end += len(part)
        return cls(codes, pa.concat_arrays([part.texts for part in parts]))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, position: int) -> str:
        return self.texts[self.codes[position]].as_py()

    def at(self, positions: Ints) -> list[str]:
        return self.texts.take(self.codes[positions]).to_pylist()

    def take(self, positions: Ints | Mask) -> Cells:
        """Some of the cells. Texts that none of them holds are forgotten."""
        codes = self.codes[positions]
        used = np.zeros(len(self.texts), bool)
        used[codes] = True
        first, n_used = int(used.argmax()) if len(used) else 0, int(used.sum())
        if used[first : first + n_used].all():  # as when only a header is left out
            return Cells(codes - first, self.texts.slice(first, n_used))
        return Cells((np.cumsum(used, dtype=np.int32) - 1)[codes], self.texts.filter(used))

    def spread(self, answers: pa.Array) -> Mask:
        """One answer a cell, from one a text."""
        return answers.to_numpy(zero_copy_only=False)[self.codes]

    def filled(self) -> Mask:
        return self.spread(pc.not_equal(self.texts, ""))

    def distinct(self) -> Cells:
        """The same cells with each text listed once, and its accents in one Unicode form."""
        first = self.texts.dictionary_encode()
        texts = pd.Index(first.dictionary, dtype="str")
        if not pc.all(pc.string_is_ascii(first.dictionary)).as_py():
            texts = texts.str.normalize("NFC")
        codes, texts = texts.factorize()
        recoded = codes.astype(np.int32)[first.indices.to_numpy()]
        return Cells(recoded[self.codes], pa.array(texts.to_list(), pa.string()))

    def categorical(self) -> pd.Categorical:
        cells = self.distinct()
        return pd.Categorical.from_codes(cells.codes, pd.Index(cells.texts, dtype="str"))
