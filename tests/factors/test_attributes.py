import numpy as np
import pandas as pd
import pytest

from factorscope.factors.attributes import MAX_ATTRIBUTES, MAX_LEVELS, encode

ITEMS = pd.Index([str(k) for k in range(20)])
ODD = np.arange(20) % 2


def columns(**table):
    known = encode(pd.DataFrame(table), ITEMS, None)
    return dict(zip(known.names, known.values.T, strict=True))


@pytest.mark.parametrize(
    "cells", [["a|b", " b | c"], [["a", "b"], ["b", "c"]], [{"a"}, ("c", "b")]]
)
def test_lists_become_tags(cells):
    tags = columns(genre=[*cells * 9, cells[0], None])
    assert tags["genre=c"] == pytest.approx([*ODD[:19], np.nan], nan_ok=True)
    assert tags["genre=a"][:19] == pytest.approx(1 - ODD[:19])


@pytest.mark.parametrize(
    "values",
    [ODD, ODD == 1, ODD.astype(str), pd.array(ODD == 1, "boolean"), pd.array(ODD, "Int64")],
)
def test_numbers_stay_numbers(values):
    assert columns(x=values)["x"] == pytest.approx(ODD)


def test_two_categories_make_one_test():
    assert list(columns(x=pd.Categorical(ODD), y=np.array(["no", "yes"])[ODD])) == ["x=0", "y=no"]


def test_infinite_values_are_missing():
    assert np.isnan(columns(x=[np.inf, *range(19)])["x"][0])


def test_free_text_and_empty_columns_are_skipped_with_a_note():
    table = pd.DataFrame({"url": [f"page {k}" for k in range(20)], "blank": None, "kind": "film"})
    known = encode(table, ITEMS, None)
    assert not known.names
    assert [f"'{name}'" in note for name, note in zip(table, known.notes, strict=True)] == [1] * 3


def test_levels_and_attributes_are_capped():
    items = pd.Index([str(k) for k in range(400)])
    table = pd.DataFrame({f"c{k}": [f"level {i % 40}" for i in range(400)] for k in range(8)})
    known = encode(table, items, None)
    assert len(known.names) == MAX_ATTRIBUTES
    assert sum(name.startswith("c0=") for name in known.names) == MAX_LEVELS
    assert f"first {MAX_ATTRIBUTES} of 240" in known.notes[-1]


def test_items_without_a_title_or_a_theme_get_their_own():
    table = pd.DataFrame({"title": ["A", None, "C"], "theme": ["x", "x", None]})
    known = encode(table, ITEMS[:4], "theme")
    assert known.titles.tolist() == ["A", "1", "C", "3"]
    assert pd.factorize(known.themes)[0].tolist() == [0, 0, 1, 2]
