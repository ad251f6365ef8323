import numpy as np
import pandas as pd
import pytest

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import affective_pictures, from_matrix, long_tailed
from factorscope.errors import FactorscopeError
from factorscope.factors.interpret import interpret, link_axes
from factorscope.factors.taste import Taste, find_axes


def read(folder, name="ratings"):
    return Ratings.from_frame(pd.read_csv(folder / f"{name}.csv"))


def items(folder, name="items"):
    return pd.read_csv(folder / f"{name}.csv", index_col="item")


def axis(result, name="1"):
    return result.coordinates.query("axis == @name").set_index("item")["coordinate"]


def assert_same(first, second):
    for name, table in first.tables().items():
        pd.testing.assert_frame_equal(table, second.tables()[name], check_exact=True)


@pytest.fixture
def planted(cases):
    return cases / "planted-valence-axis"


@pytest.mark.parametrize("seed", range(5))
def test_the_planted_axis_follows_valence_and_nothing_else_is_found(planted, seed):
    result = interpret(read(planted), items(planted), seed=seed)
    assert result.blocks["axes_kept"].item() == 2
    assert result.method["tests"].item() == 6
    (found,) = result.findings.query("significant").itertuples()
    assert (found.block, found.axis, found.attribute) == (1, "1", "valence")
    assert abs(found.r) == pytest.approx(0.86, abs=0.05)
    assert found.p_adjusted < 0.01
    assert found.low < found.r < found.high
    assert axis(result).corr(axis(interpret(read(planted), seed=99))) > 0.99


def test_row_order_changes_nothing(planted):
    shuffled = interpret(read(planted, "ratings_shuffled"), items(planted).iloc[::-1])
    assert_same(interpret(read(planted), items(planted)), shuffled)


@pytest.mark.parametrize("implicit", [False, True])
def test_threads_change_nothing(implicit):
    ratings = long_tailed(1000, 300, 52_000, seed=0)
    one, two = (find_axes(ratings, implicit=implicit, threads=n).to_bytes() for n in (1, 2))
    assert one == two


def test_the_stages_can_be_run_apart(planted):
    saved = find_axes(read(planted), seed=3).to_bytes()
    assert b"u01" not in saved
    apart = link_axes(Taste.from_bytes(saved), items(planted))
    assert_same(apart, interpret(read(planted), items(planted), seed=3))


def test_no_axis_is_named_where_there_is_no_taste(cases):
    folder = cases / "no-taste-structure"
    result = interpret(read(folder), items(folder))
    assert not result.axes["kept"].any()
    assert result.axes["stability"][0] < 0.3
    assert set(result.findings["axis"]) == set(result.extremes["axis"]) == {"mean"}
    assert not result.findings["significant"].any()


def test_axes_do_not_depend_on_the_scale(cases):
    folder = cases / "slider-scale-divergence"
    points, slider = (interpret(read(folder, name)) for name in ("ratings", "ratings_x250"))
    assert axis(points).corr(axis(slider)) > 0.99
    pd.testing.assert_frame_equal(points.axes, slider.axes)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("header_only", "no ratings"),
        ("one_user", r"needs more users \(found 1\)"),
        ("constant", "Every rating is 3, so there is nothing to factorise"),
    ],
)
def test_too_little_data_is_refused(cases, name, message):
    with pytest.raises(FactorscopeError, match=message):
        interpret(read(cases / "too-little-data", name))


def test_attributes_are_joined_by_id(cases):
    folder = cases / "attribute-join"
    result = interpret(read(folder), items(folder))
    assert result.attributes.set_index("attribute")["n"].to_dict() == {"valence": 6, "arousal": 5}
    notes = " ".join(result.notes)
    assert "'session' is constant" in notes
    assert "6 items are too few to interpret an axis" in notes
    assert result.findings.empty
    with pytest.raises(FactorscopeError, match="'i02' has two different values of valence"):
        interpret(read(folder), items(folder, "items_conflict"))


def test_correlations_are_the_textbook_ones(planted):
    attributes = items(planted)
    attributes.iloc[:7, 1] = np.nan
    ratings = read(planted)
    result = interpret(ratings, attributes)
    table = attributes.assign(x=axis(result), m=pd.Series(ratings.item_means, ratings.item_ids))
    rows = result.findings.set_index(["axis", "attribute"])
    for name, n in ("valence", 70), ("arousal", 63):
        r = table[[name, "x", "m"]].dropna().corr().to_numpy()
        precision = np.linalg.inv(r)
        partial = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
        got = rows.loc["1", name]
        assert (got["n"], got["r"], got["r_controlled"]) == pytest.approx((n, r[0, 1], partial))
        assert rows.loc["mean", name]["r"] == pytest.approx(r[0, 2])


def test_blocks_are_interpreted_apart_and_small_ones_are_listed(planted):
    frame, attributes = read(planted).to_frame(), items(planted)
    mirror = frame.assign(user="v" + frame["user"], item="j" + frame["item"])
    stray = pd.DataFrame({"user": ["a"], "item": ["z"], "rating": [1]})
    both = pd.concat([attributes, -attributes.rename("j{}".format)])
    result = interpret(Ratings.from_frame(pd.concat([frame, mirror, stray])), both)
    assert result.blocks["interpreted"].tolist() == [False, True, True]
    found = result.findings.query("significant")
    assert found["block"].tolist() == [2, 3]
    assert found["r"].iloc[0] == pytest.approx(-found["r"].iloc[1])


def test_extremes_are_named_and_boxes_describe_the_ends(planted):
    attributes = items(planted).assign(title=lambda table: table.index.str.upper())
    result = interpret(read(planted), attributes)
    x = axis(result)
    top = result.extremes.query("axis == '1' and end == 'high'")
    assert top["title"].tolist() == x.nlargest(len(top)).index.str.upper().tolist()
    high = attributes["valence"][x > x.min() + 0.7 * (x.max() - x.min())]
    row = result.boxes.query("axis == '1' and end == 'high' and attribute == 'valence'").iloc[0]
    assert (row["n"], row["median"]) == pytest.approx((len(high), high.median()))


def test_implicit_feedback_finds_genres_and_ignores_zeros():
    random = np.random.default_rng(0)
    genre, fan = random.integers(0, 2, 120), random.integers(0, 2, (300, 1))
    counts = random.poisson(np.where(genre == fan, 0.5, 0.1) * random.lognormal(0, 0.5, 120))
    ratings = from_matrix(counts.astype(float))
    attributes = pd.DataFrame({"genre": np.array(["jazz", "rock"])[genre]}, ratings.item_ids)
    findings = interpret(ratings, attributes, implicit=True).findings
    (found,) = findings.query("significant").itertuples()
    assert found.axis == "1"
    assert abs(found.r) > 0.9
    without_zeros = interpret(ratings.subset(ratings.values > 0), attributes, implicit=True)
    pd.testing.assert_frame_equal(findings, without_zeros.findings)


def test_a_link_needs_enough_themes(planted):
    attributes = items(planted).assign(set=lambda table: pd.qcut(table["valence"], 3))
    result = interpret(read(planted), attributes, group="set")
    assert not result.findings["significant"].any()
    assert "only 3 themes" in result.notes[-1]
    with pytest.raises(FactorscopeError, match="no column 'theme'"):
        interpret(read(planted), attributes, group="theme")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("implicit", [False, True])
@pytest.mark.parametrize("kind", ["additive", "rank one", "same for all items", "smallest"])
def test_degenerate_data_give_numbers(kind, implicit):
    u, i = np.arange(12.0)[:, None], np.arange(14.0)
    matrix = {
        "additive": 1 + u + i,
        "rank one": 50 + (u - 5.5) * (i - 6.5),
        "same for all items": 1 + u + 0 * i,
        "smallest": np.random.default_rng(0).integers(1, 3, (10, 10)),
    }[kind]
    ratings = from_matrix(matrix)
    place = np.arange(ratings.n_items)
    attributes = pd.DataFrame({"line": place, "huge": 1e200 * place**2, "one": 0}, ratings.item_ids)
    for group in None, "one":
        result = interpret(ratings, attributes, group, implicit=implicit)
        assert np.isfinite(result.findings.select_dtypes("number")).all(axis=None)
        assert result.blocks["axes_kept"].item() == (kind == "rank one" and not implicit)


def test_no_table_holds_a_user():
    ratings, norms = affective_pictures(52, 70, seed=0)
    text = "".join(table.to_csv() for table in interpret(ratings, norms).tables().values())
    assert not any(user in text for user in ratings.user_ids)
