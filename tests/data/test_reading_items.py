"""Attribute files, and the command that shows what was read."""

import json

import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from factorscope.cli.inspect import inspect
from factorscope.cli.options import _ITEMS, _RATINGS
from factorscope.data.reading.items import match_items, read_items
from factorscope.data.reading.options import ItemOptions, ReadOptions
from factorscope.errors import FactorscopeError


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (path := tmp_path / "items.csv").write_text(text, encoding="utf-8")
        return read_items(path, **options)

    return read


def run(*arguments):
    app = typer.Typer()
    app.command()(inspect)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_kinds_of_column(read):
    items = read("Name;ID;valence;theme\n1917;02;7,5;Scene\nWasp;01;NA;scene \nFog;03;2;Scene\n")
    expected = pd.DataFrame(
        {"title": ["Wasp", "1917", "Fog"], "valence": [None, 7.5, 2], "theme": "Scene"},
        index=pd.Index(["01", "02", "03"], name="item"),
    )
    pd.testing.assert_frame_equal(items, expected)


@pytest.mark.parametrize("form", ["{}|{}", "{}; {}", '"{}, {}"', "\"['{}', '{}']\""])
def test_lists(read, form):
    text = f"item,genres\na,{form.format('War', 'Drama')}\nb,{form.format('Drama', 'War')}\nc,\n"
    assert read(text)["genres"].fillna("").to_list() == ["War|Drama", "Drama|War", ""]


def test_prose_is_no_list_and_serves_as_names(read):
    items = read("pic,what,v\n" + "".join(f'p{k},"Lake {k}, at {k} pm",{k}\n' for k in range(10)))
    assert items.loc["p3"].to_dict() == {"title": "Lake 3, at 3 pm", "v": 3}


def test_an_index_column_is_neither_id_nor_attribute(read):
    assert read(",pic,v\n0,a,5\n1,b,6\n").to_dict() == {"v": {"a": 5, "b": 6}}


def test_one_column_shows_the_decimal_mark_of_another(read):
    assert read('item,v,n\na,1.5,"1,234"\nb,2.5,"2,000"\n')["n"].to_list() == [1234, 2000]


def test_units_do_not_turn_numbers_into_labels(read):
    assert read("item,known\na,12%\nb,7.5 %\nc,\n")["known"].to_list()[:2] == [12, 7.5]


def test_a_word_among_numbers_is_an_error(read):
    text = "item,level\na,1\nb,2\nc,high\n"
    with pytest.raises(FactorscopeError, match=r"line 4.*'high'(?s:.*)--items-categorical"):
        read(text)
    assert read(text, categorical="level")["level"].to_list() == ["1", "2", "high"]


def test_codes_are_not_attributes(read):
    text = "item,v\na,1.5\nb,6\nc,-99\n"
    with pytest.raises(FactorscopeError, match=r"line 4.*-99(?s:.*)--items-missing"):
        read(text)
    assert read(text, missing=-99)["v"].count() == 2
    assert read(text, missing="NA")["v"].min() == -99


def test_equal_rows_merge(read):
    assert read("item,v\na,1\nb,2\na,1\n")["v"].to_dict() == {"a": 1, "b": 2}


def test_near_misses_are_reported_and_never_joined():
    match = match_items(pd.DataFrame(index=["7.0", "Dog 1.jpg", "10"]), ["007", "dog_1", "1"])
    assert match.near_misses == {"007": "7.0", "dog_1": "Dog 1.jpg"}
    assert (match.matched, match.absent, match.unrated) == ([], ["1"], ["10"])


def test_the_command_line_has_every_option():
    assert set(_RATINGS) == set(ReadOptions.model_fields)
    assert set(_ITEMS) == set(ItemOptions.model_fields)


def test_inspect_as_json(cases):
    codes = ["--missing", "-99", "--missing", "99", "--scale", "0", "6"]
    facts = json.loads(run(cases / "missing-codes/ratings.csv", "--json", *codes))
    assert (facts["ratings"], facts["mean"], facts["blocks"], facts["scale"]) == (5, 3, 1, [0, 6])


def test_inspect_names_unfinished_responses(cases):
    assert "R_c3" in run(cases / "qualtrics-export/ratings.csv", "--item-columns", "Q1_*")


def test_inspect_prints_users_text_as_text(cases, tmp_path):
    (items := tmp_path / "items.csv").write_text("v,[red]x\x1b[2J,key\n1,2,i01\n2,3,i02\n")
    ratings = cases / "attribute-join/ratings.csv"
    output = run(ratings, "--items", items, "--items-id-column", "key")
    assert r"[red]x\x1b[2J: numbers" in output
    assert "2 of 8 rated items" in output
