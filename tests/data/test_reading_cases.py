"""The made-up files in tests/cases, each with an answer that can be checked by eye."""

import json

import numpy as np
import pytest

from factorscope.data.reading.items import match_items, read_items
from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.ratings import examine, read_ratings
from factorscope.errors import FactorscopeError


def facts_of(path, **options):
    return examine(path, ReadOptions(**options)).facts()


def size(facts):
    return facts["users"], facts["items"], facts["ratings"], pytest.approx(facts["mean"])


def error_of(path, read=read_ratings, **options):
    with pytest.raises(FactorscopeError) as error:
        read(path, **options)
    return str(error.value)


def test_attributes_join_by_id(cases):
    attributes = read_items(cases / "attribute-join/items.csv")
    match = match_items(attributes, read_ratings(cases / "attribute-join/ratings.csv").item_ids)
    assert match.counts == {"matched": 6, "absent": 1, "unrated": 1, "near_misses": 1}
    assert (match.absent, match.unrated, match.near_misses) == (["i07"], ["i99"], {"i08": "I08"})
    assert "'I08' for 'i08'" in " ".join(match.notes)
    assert attributes.loc["i04", "valence"] == 3.1
    assert attributes.loc[match.matched, "arousal"].count() == 5


def test_an_item_with_two_values_is_an_error(cases):
    message = error_of(cases / "attribute-join/items_conflict.csv", read_items)
    assert "'i02' has different values of 'valence': 6.0 and 2.5, on lines 3 and 4" in message


def test_one_error_lists_all_bad_lines(cases):
    assert error_of(cases / "bad-cells/ratings.csv").splitlines()[1:5] == [
        "  line 3: the rating 'four' is not a finite number",
        "  line 5: the rating 'inf' is not a finite number",
        "  line 6: no user",
        "  line 7: too few fields",
    ]


def test_a_bipolar_scale_is_kept_but_is_no_count(cases):
    ratings = read_ratings(path := cases / "bipolar-scale/ratings.csv")
    assert (len(ratings), ratings.mean, ratings.scale) == (8, -0.5, (-3, 3))
    assert ratings.item_means.tolist() == [-2.5, 2.5, -2, 0]
    assert "line 2: the count -3 is negative" in error_of(path, implicit=True)


def test_different_ratings_of_a_pair_need_a_policy(cases):
    message = error_of(cases / "duplicate-pairs/ratings.csv")
    for part in ("'u1'", "'a'", "lines 2 and 5", "--duplicates", "latest", "mean", "sum"):
        assert part in message


@pytest.mark.parametrize(("policy", "rating"), [("latest", 5), ("mean", 3), ("sum", 6)])
def test_policies_for_duplicates(cases, policy, rating):
    reading = examine(cases / "duplicate-pairs/ratings.csv", ReadOptions(duplicates=policy))
    assert (reading.ratings.values[0], len(reading.ratings)) == (rating, 4)
    assert reading.facts()["duplicates"] == 2


def test_ids_are_text(cases):
    ratings = read_ratings(cases / "ids-leading-zeros/ratings.csv")
    means = dict(zip(ratings.user_ids, ratings.user_means, strict=True))
    assert means == {"007": 4.5, "7": 1.5, "7.0": 3}
    assert (ratings.item_ids.to_list(), len(ratings)) == (["01", "1"], 6)


def test_counts_add_up_and_a_zero_is_no_row(cases):
    ratings = read_ratings(cases / "implicit-repeats-and-zeros/train.csv", implicit=True)
    assert ratings.to_frame().query("user == 'u1'").to_numpy().tolist() == [["u1", "a", 5]]
    assert len(ratings) == 5


def test_missing_codes(cases):
    path = cases / "missing-codes/ratings.csv"
    outside = error_of(path, scale=(1, 5))
    assert "line 4: -99 is outside the scale 1 to 5\n  line 7: 99 is outside" in outside
    assert "--missing=-99 --missing=99" in error_of(path)
    assert "--scale" in error_of(path)
    facts = facts_of(path, missing=[-99, 99])
    assert (facts["ratings"], facts["mean"], facts["skipped_rows"]) == (5, 3, 3)


def test_movielens_files(cases):
    ratings = read_ratings(cases / "movielens-double-colon/ratings.dat")
    assert (ratings.n_users, ratings.n_items, len(ratings), ratings.mean) == (2, 3, 4, 3.5)
    np.testing.assert_array_equal(ratings.times, 900_000_000 + np.arange(1, 5))
    film = read_items(cases / "movielens-double-colon/items.dat").loc["20"]
    assert film.to_dict() == {"title": "Café, la nuit (1999)", "genres": "Comedy|Drama"}


def test_a_qualtrics_export(cases):
    path = cases / "qualtrics-export/ratings.csv"
    assert "--user-column 'ResponseId' --item-columns 'Q1_*'" in error_of(path)
    reading = examine(path, ReadOptions(user_column="ResponseId", item_columns="Q1_*"))
    assert size(reading.facts()) == (3, 3, 7, 3)
    assert reading.remarks == ["Unfinished responses: 'R_c3'."]
    shared = json.dumps(reading.facts())
    assert "line 9" in shared
    assert "R_c3" not in shared
    assert str(cases) not in shared


@pytest.mark.parametrize(
    ("name", "separator", "encoding"),
    [("ratings.csv", ";", "utf-8"), ("ratings_utf16.txt", "\t", "utf-16")],
)
def test_european_excel(cases, name, separator, encoding):
    reading = examine(cases / "semicolon-decimal-comma-bom" / name, ReadOptions())
    facts = reading.facts()
    assert size(facts) == (2, 2, 4, 2.75)
    assert reading.ratings.item_ids.to_list() == ["sea; calm", "čebela"]
    assert (facts["separator"], facts["decimal"], facts["encoding"]) == (separator, ",", encoding)


def test_a_header_alone(cases):
    assert "no ratings" in error_of(cases / "too-little-data/header_only.csv")


@pytest.mark.parametrize("name", ["ratings.csv", "ratings.xlsx"])
def test_a_wide_sheet_with_a_title_and_means(cases, name):
    reading = examine(cases / "wide-excel-matrix" / name, ReadOptions())
    assert size(reading.facts()) == (3, 4, 10, 3.1)
    assert reading.ratings.item_ids.to_list() == ["1050", "2070", "2070.1", "9001"]
    assert "'Mean'" in " ".join(reading.notes)
