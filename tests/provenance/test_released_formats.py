"""What a release stored must open in every later one. Never regenerate tests/stored."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from running import factorscope

from factorscope.models.store import load_model

STORED = Path(__file__).parent.parent / "stored"


def test_an_archive_of_format_1_verifies_and_recommends(tmp_path):
    assert "files match" in factorscope("verify", STORED / "analysis-format-1.zip")
    shutil.unpack_archive(STORED / "analysis-format-1.zip", tmp_path)
    assert "runs agree" in factorscope(
        "verify", tmp_path, "--against", STORED / "analysis-format-1.zip"
    )
    _, only = factorscope("recommend", tmp_path, "--user", "u1").splitlines()
    assert only.endswith("  d")


def test_every_model_of_format_1_gives_the_lists_that_it_gave(tmp_path):
    shutil.unpack_archive(STORED / "models-format-1.zip", tmp_path)
    models = sorted(tmp_path.glob("*.npz"))
    assert len(models) > 20
    for path in models:
        expected = pd.read_csv(path.with_suffix(".csv"))["score"]
        np.testing.assert_allclose(
            load_model(path).recommend(["7", "ann"], 3)["score"], expected, atol=1e-5
        )
