"""`analyze` and `recommend` through the command line, on the cases."""

import json
import os
import re
import shutil
from collections import Counter

import pandas as pd
import pytest
from running import copy_project, factorscope, jobs, replace_in, tables

from factorscope.data.simulate import long_tailed
from factorscope.storage import read_table

HOSTILE = ["<script>alert(1)</script>", "=1+1", "a_b%", "$x$"]


def test_case_planted_valence_axis_in_any_row_order_on_any_cores(cases, tmp_path):
    case = cases / "planted-valence-axis"
    for cores, name in ((1, "ratings.csv"), (2, "ratings_shuffled.csv")):
        options = "--items", case / "items.csv", "--cores", cores, "--out", tmp_path / name
        said = factorscope("analyze", case / name, *options)
    assert "axis 1 follows valence" in said
    assert tables(tmp_path / "ratings.csv") == tables(tmp_path / "ratings_shuffled.csv")
    (found,) = pd.read_csv(tmp_path / name / "findings.csv").query("significant").itertuples()
    assert (found.block, found.axis, found.attribute) == (1, "1", "valence")
    assert abs(found.r) == pytest.approx(0.86, abs=0.05)
    assert found.p_adjusted < 0.01


def test_case_no_taste_structure(cases, tmp_path):
    case = cases / "no-taste-structure"
    said = factorscope(
        "analyze", case / "ratings.csv", "--items", case / "items.csv", "--out", tmp_path
    )
    assert "Model: bias-baseline" in said
    assert set(pd.read_csv(tmp_path / "findings.csv")["axis"]) == {"mean"}
    (chosen,) = pd.read_csv(tmp_path / "models/tables/comparison.csv").query("preferred")["rmse"]
    assert chosen == pytest.approx(0.76, abs=0.015)
    assert "no item left" in factorscope("recommend", tmp_path, "--user", "u01")
    assert len(factorscope("recommend", tmp_path, "--item", "i01", "-n", 4).splitlines()) == 5


def test_case_stale_results(cases, tmp_path):
    env, out = copy_project(tmp_path), tmp_path / "out"
    data = shutil.copytree(cases / "stale-results", tmp_path / "{data} $x")

    def analyze(*more):
        return factorscope(
            "analyze",
            data / "ratings.csv",
            "--items",
            data / "items.csv",
            "--out",
            out,
            *more,
            env=env,
        )

    assert "mean 3." in analyze()
    factorscope("archive", out, tmp_path / "first.zip")
    archived, stamp = (tmp_path / "first.zip").read_bytes(), (data / "ratings.csv").stat()
    shutil.copyfile(data / "ratings_edited.csv", data / "ratings.csv")
    os.utime(data / "ratings.csv", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert "mean 3.5." in analyze()
    (data / "ratings.csv").touch()
    assert "Nothing to be done" in analyze()
    replace_in(data / "items.csv", "7.5", "6.5")
    assert jobs(analyze()) == Counter(
        ["read_items", "link_attributes", "draw_axes", "write_analysis", "write_manifest"]
    )
    replace_in(tmp_path / "src/factorscope/models/nmf.py", "PASSES = 4", "PASSES = 5")
    assert re.findall(r"wildcards: name=(.*)", analyze("--dry-run")) == ["masked-nmf"]
    assert (tmp_path / "first.zip").read_bytes() == archived
    assert "data own: other files" in factorscope(
        "verify", out, "--against", tmp_path / "first.zip", fails=True
    )


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("bad-cells/ratings.csv", "four"),
        ("too-little-data/header_only.csv", "no ratings"),
        ("too-little-data/one_user.csv", "needs more users (found 1)"),
        ("too-little-data/constant.csv", "Every rating is 3, so there is nothing to factorise"),
    ],
)
def test_cases_that_stop_with_their_cause_and_no_results(cases, tmp_path, file, message):
    assert message in factorscope("analyze", cases / file, "--out", tmp_path, fails=True)
    assert not [*tmp_path.rglob("*.csv"), *tmp_path.rglob("*.html")]


def test_a_folder_that_is_not_ours_is_left_alone(cases, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    said = factorscope(
        "analyze", cases / "stale-results/ratings.csv", "--out", tmp_path, fails=True
    )
    assert "will not be overwritten" in said
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.html": "mine"}


def test_counts_with_hostile_ids_stay_text_and_are_explained(tmp_path):
    frame = long_tailed(200, 30, 1500, seed=0).to_frame()
    frame["item"] = frame["item"].replace(
        dict(zip(frame["item"].value_counts().index, HOSTILE, strict=False))
    )
    frame["user"] = "person-" + frame["user"]
    frame.to_csv(tmp_path / "plays.csv", index=False)
    items = frame["item"].drop_duplicates().to_frame()
    items.assign(**dict.fromkeys(HOSTILE, range(len(items)))).to_csv(
        tmp_path / "items.csv", index=False
    )
    out = tmp_path / "out"
    factorscope(
        "analyze",
        tmp_path / "plays.csv",
        "--items",
        tmp_path / "items.csv",
        "--implicit",
        "--out",
        out,
    )

    page = (out / "report.html").read_text()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert r"a\_b\%" in (out / "factors/tables/findings.tex").read_text()
    assert set(HOSTILE) <= set(read_table(out / "model/item_factors.csv")["item"])
    for name in json.loads((out / "manifest.json").read_text())["outputs"]:
        content = (out / name).read_bytes()
        assert b"person-" not in content
        assert str(tmp_path).encode() not in content
        assert not (name.endswith(".csv") and re.search(rb'(^|,)"?=', content, re.MULTILINE))

    listed = factorscope("recommend", out, "--user", "person-7", "-n", 3, "--explain")
    recommended = re.findall(r"^ +\d +[-\d.]+  (.*)$", listed, re.MULTILINE)
    assert len(recommended) == 3
    assert not set(recommended) & set(frame.loc[frame["user"] == "person-7", "item"])
    assert re.search(r"^ {16} *\+\d", listed, re.MULTILINE)
    assert "Unknown user 'nobody'" in factorscope("recommend", out, "--user", "nobody", fails=True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            "affect: {sweep: {fctors: [1]}}",
            "affect.sweep.fctors: there is no such setting; did you mean 'factors'?",
        ),
        ("affect: {sweep: {folds: 1}}", "affect.sweep.folds: Input should be greater"),
        ("studies: [afect]", "no study 'afect'; did you mean 'affect'?"),
        ("affect: {datasets: [oasis]}", "no data set 'oasis'"),
        ("seed: [", "not valid YAML"),
    ],
)
def test_a_bad_setting_is_named_before_anything_runs(tmp_path, settings, message):
    (tmp_path / "bad.yaml").write_text(settings)
    said = factorscope(
        "reproduce", "--config", tmp_path / "bad.yaml", "--out", tmp_path / "out", fails=True
    )
    assert message in said
    assert not (tmp_path / "out/work").exists()
