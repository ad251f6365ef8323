import json
from pathlib import Path

import numpy as np
import pytest

from factorscope import FactorscopeError
from factorscope.data.simulate import long_tailed
from factorscope.models import SGDFactorization
from factorscope.models.store import load_model, save_model


@pytest.fixture
def stored(tmp_path):
    model = SGDFactorization(factors=3).fit(long_tailed(20, 20, 150, seed=0))
    save_model(model, tmp_path / "model.npz")
    return tmp_path / "model.npz"


def test_a_newer_format_is_refused_by_name(stored):
    description = json.dumps({"format": 2}).encode()
    np.savez(stored, description=np.frombuffer(description, np.uint8))
    with pytest.raises(FactorscopeError, match="model format 2"):
        load_model(stored)


def test_a_truncated_or_pickled_file_is_refused(stored):
    stored.write_bytes(stored.read_bytes()[:-200])
    with pytest.raises(FactorscopeError, match="damaged"):
        load_model(stored)
    np.savez(stored, description=np.array([Path()], object))
    with pytest.raises(FactorscopeError, match="not a stored model"):
        load_model(stored)
