"""A simulation in the design of Tkalčič et al.: 52 people rate the same 70 pictures."""

import pandas as pd

from factorscope.data.public.source import Source
from factorscope.data.simulate import affective_pictures

SHAPE = 52, 70


def ratings(source: Source) -> pd.DataFrame:
    return affective_pictures(*SHAPE, source.seed)[0].to_frame()


def items(source: Source) -> pd.DataFrame:
    return affective_pictures(*SHAPE, source.seed)[1].reset_index()
