"""One table, saved in many ways, gives the same ratings or an error with a remedy."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from factorscope.data.reading import limits
from factorscope.data.reading.options import ReadOptions
from factorscope.data.reading.ratings import examine, read_ratings
from factorscope.errors import FactorscopeError

WIDE = pd.DataFrame(
    [
        [1, 2.5, 5, np.nan, 4],
        [4, np.nan, 3, 2, 1],
        [2, 5, 1.5, 4, 4],
        [5, 1, 2, 3, 2],
        [3, 4, 5, 1, 1],
    ],
    index=pd.Index(["u1", "u2", "u3", "u4", "u5"], name="user"),
    columns=pd.Index(["101", "102", "103", "104", "105"], name="item"),
)
LONG = WIDE.stack().dropna().rename("rating").reset_index()
TEXT = LONG.to_csv(index=False)
HEADER, BODY = TEXT.split("\n", 1)


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "ratings"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def workbook(**sheets):
    with pd.ExcelWriter(buffer := io.BytesIO(), engine="openpyxl") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return buffer.getvalue()


def long_text(values):
    return "user,item,rating\n" + "".join(f"u{k // 7},i{k % 7},{v}\n" for k, v in enumerate(values))


NOTES = pd.DataFrame({"About": ["Exported", "By"], "": ["2024", "the lab"]})
SAME = {
    "tabs": TEXT.replace(",", "\t"),
    "bars": TEXT.replace(",", "|"),
    "decimal commas": LONG.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": LONG.to_csv(index=False, decimal=","),
    "separator hint": "sep=;\n" + TEXT.replace(",", ";"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "spaces": TEXT.replace(",", " , "),
    "spaces before quotes": LONG.to_csv(index=False, quoting=1).replace(",", ", "),
    "other names": "Participant ID,MovieId,Score\n" + BODY,
    "one unknown name": "user,item,pleasantness\n" + BODY,
    "reversed": LONG.iloc[::-1, ::-1].to_csv(index=False),
    "no header": BODY,
    "title and blanks": "Study 2, wave 1\nUser,lab\n\n" + TEXT.replace("u3,1", "\n,,\nu3,1"),
    "units": f"{HEADER}\n,,(1-5)\n{BODY}",
    "header again": TEXT.replace("u3,101", HEADER + "\nu3,101"),
    "totals and footnote": TEXT + "Total,,66\n\nSource: the lab\n",
    "missing values": TEXT + "u1,104,NA\nu2,102,#N/A\nu9,101, \nu9,102,.\n",
    "exact repeat": TEXT + "u1,101,1\n",
    "full-width digits": TEXT.replace("5.0\n", "５\n"),
    "pandas index": LONG.to_csv(),
    "R write.table": LONG.to_csv(sep=" ", index_label=False, quoting=2),
    "gzip": gzip.compress(TEXT.encode()),
    "UTF-16": TEXT.encode("utf-16"),
    "Parquet": LONG.astype({"item": float, "user": "category"}).to_parquet(),
    "Excel numbers as ids": workbook(Notes=NOTES, Data=LONG.astype({"item": float})),
    "Excel with two tables": workbook(Items=WIDE, Ratings=LONG),
    "wide": WIDE.to_csv(),
    "wide, empty corner": WIDE.rename_axis(None).to_csv(),
    "wide, unknown corner": WIDE.rename_axis("Vp").to_csv(),
    "wide, ids last": WIDE.rename_axis("Vp").reset_index().iloc[:, ::-1].to_csv(index=False),
    "wide, index": WIDE.rename_axis("Vp").reset_index().to_csv(),
    "wide, NA": WIDE.to_csv(na_rep="NA"),
    "wide, about raters": WIDE.assign(Age=[19, 22, 31, 20, 45], why=list("abcde")).to_csv(),
    "wide, mean and SD": pd.concat([WIDE, WIDE.agg(["mean", "std"])]).to_csv(),
    "wide, mean column": WIDE.assign(overall=WIDE.mean(axis=1).round(1)).to_csv(),
    "wide, sum row": WIDE.T.assign(everyone=WIDE.sum()).T.to_csv(),
    "wide Parquet": WIDE.rename_axis(None).to_parquet(),
    "pandas pivot": WIDE.to_csv().replace("user,", "item,").replace("\n", "\nuser,,,,,\n", 1),
    "Parquet with records": LONG.assign(extra=[{"a": [1]}] * len(LONG)).to_parquet(),
    "transposed": WIDE.T.to_csv(),
}


@pytest.mark.parametrize("form", SAME)
def test_forms_give_the_same_ratings(save, form):
    path = save(SAME[form])
    before = path.read_bytes()
    assert read_ratings(path).to_frame().to_numpy().tolist() == LONG.to_numpy().tolist()
    assert path.read_bytes() == before


UNCLEAR = {
    "unknown names": ("a,b,c\n" + BODY, "--user-column", {"user_column": 1, "item_column": "b"}),
    "two ratings": (
        LONG.assign(Ratings=1).to_csv(index=False),
        "--rating-column",
        {"rating_column": "rating"},
    ),
    "two sheets": (workbook(A=WIDE, B=LONG), "'A' and 'B'.*--sheet", {"sheet": "B"}),
    "long or wide": ("Kunde,Artikel,Wert\nk1,7,1\nk2,8,2\n", "--layout wide", None),
    "no header or ids": ("P1,1,2,4,5\nP2,3,3,1,2\n", "--layout wide", None),
    "no ids": (WIDE.to_csv(index=False), "--layout|--user-column", None),
    "another scale": (
        WIDE.assign(born=[1990, 1985, 2001, 1977, 1999]).to_csv(),
        "'born'.*--ignore-columns",
        {"ignore_columns": "born"},
    ),
    "a column twice": (WIDE.iloc[:, [0, 1, 2, 3, 4, 0]].to_csv(), "'101'", {"duplicates": "mean"}),
    "a typo": (TEXT + "u1,104,55\n", "line 25: 55 is far", {"missing": 55}),
    "a word": (TEXT + "u1,104,skip\n", "line 25.*'skip'", {"missing": "Skip"}),
    "a word first": (f"{HEADER}\nu1,104,four\n{BODY}", "line 2.*'four'", None),
    "a bare decimal comma": (TEXT + "u1,104,4,5\n", "line 25: too many fields", None),
    "an open quote": (TEXT.replace("u2,101", 'u2,"101'), "quote on line 6 is never closed", None),
    "after two-line text": (TEXT + 'u7,"a\nb",1\nu8,c,x\n', "line 27: the rating 'x'", None),
    "thousands": (
        'user,item,rating\nu1,a,"1,234"\nu1,b,5\n',
        "line 2.*'1,234'(?s:.*)--decimal",
        None,
    ),
    "empty": ("", "empty", None),
    "one column": ("a\nb\n", "--separator", None),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\x81\x8d" * 9, "not text", None),
    "cut gzip": (SAME["gzip"][:40], "cannot be read", None),
    "cut workbook": (workbook(A=LONG)[:900], "cannot be read", None),
    "cut Parquet": (b"PAR1" + bytes(30) + b"PAR1", "cannot be read", None),
}


@pytest.mark.parametrize("form", UNCLEAR)
def test_unclear_files_name_the_cause_and_the_remedy_works(save, form):
    content, message, remedy = UNCLEAR[form]
    with pytest.raises(FactorscopeError, match=message):
        read_ratings(save(content))
    if remedy:
        assert read_ratings(save(content), **remedy).values.tolist() == LONG["rating"].to_list()


def test_rows_without_ids_can_be_numbered(save):
    text = WIDE.add_prefix("Q").to_csv(index=False)
    assert read_ratings(save(text), user_column="none").user_ids.to_list() == list("23456")


def test_items_may_be_words_that_name_columns_elsewhere(save):
    words = ["book", "film", "star", "song", "value"]
    ratings = read_ratings(save(WIDE.set_axis(words, axis=1).to_csv()))
    assert (ratings.item_ids.to_list(), len(ratings)) == (sorted(words), len(LONG))


@pytest.mark.parametrize(
    ("item", "encoding"), [("撤供方扩", "utf-8"), ("Café €", "cp1252"), ("Ça", "utf-8")]
)
def test_ids_keep_their_letters(save, item, encoding):
    assert item in read_ratings(save(TEXT.replace("101", item).encode(encoding))).item_ids


def test_a_named_encoding(save):
    path = save(TEXT.replace("101", "čaj").encode("cp1250"))
    assert "čaj" in read_ratings(path, encoding="cp1250").item_ids
    for encoding in ("utf-8", "nonsense"):
        with pytest.raises(FactorscopeError, match="--encoding"):
            read_ratings(path, encoding=encoding)


@pytest.mark.parametrize(("decimal", "first"), [(".", 1234), (",", 1.234)])
def test_the_decimal_mark_settles_thousands(save, decimal, first):
    assert read_ratings(save(UNCLEAR["thousands"][0]), decimal=decimal).values[0] == first


@pytest.mark.parametrize(
    ("scale", "code"), [(range(1, 8), 9), (range(1, 6), -1), (range(101), 999), (range(11), -9)]
)
def test_codes_beside_a_scale_are_found(save, scale, code):
    with pytest.raises(FactorscopeError, match=f"--missing={code}\\."):
        read_ratings(save(long_text([*scale] * 30 + [code] * 20)))


@pytest.mark.parametrize(
    "scale", [range(1, 10), range(101), range(-9, 10), (-1, 1), (-1, 0, 1), range(1, 10, 2)]
)
def test_real_scales_hold_no_codes(save, scale):
    assert read_ratings(save(long_text([*scale] * 60))).scale == (min(scale), max(scale))


def test_heavy_tails_are_counts(save):
    counts = [1] * 200 + [2, 3, 5, 99, 999, 48_000]
    assert read_ratings(save(long_text(counts)), implicit=True).values.sum() == sum(counts)


def test_a_log_of_events_is_counted(save):
    ratings = read_ratings(save("user,song\nu1,a\nu1,a\nu2,a\n"), implicit=True)
    assert ratings.values.tolist() == [2, 1]


def test_an_unknown_column_may_hold_the_counts(save):
    with pytest.raises(FactorscopeError, match=r"'listens'.*--rating-column"):
        read_ratings(save("user,song,listens\nu1,a,7\nu2,a,1\n"), implicit=True)


def test_group_names_above_the_header(save):
    text = "Who,Pets,Pets,Views\nVp,dog,cat,lake\nP1,1,2,3\nP2,2,2,1\n"
    assert read_ratings(save(text)).item_ids.to_list() == ["cat", "dog", "lake"]


def dated(first, second):
    return f"user;item;rating;date\nu1;a;5;{first}\nu1;a;1;{second}\n"


@pytest.mark.parametrize(
    "times",
    [
        ("1709251200", "1707782400"),
        ("1709251200000", "1707782400000"),
        ("1709251200000000", "1707782400000000"),
        ("1709251200000000000", "1707782400000000000"),
        ("45352", "45335.75"),
        ("2024-03-01", "2024-02-13"),
        ("2024-03-01T01:00:00+01:00", "2024-02-13T00:00:00Z"),
        ("2024/03/01", "2024/02/13"),
        ("01.03.2024", "13.02.2024"),
        ("3/1/2024 0:00", "2/13/2024 0:00"),
        ("01/03/24", "13/02/24"),
        ("1 Mar 2024", "13 Feb 2024"),
        ("3/1/2024 12:00:00 AM", "2/13/2024 1:00:00 PM"),
        ("3/1/2024", "2/13/2024 1:00:00 PM"),
        ("Mar  1, 2024  0:00", "Feb 13, 2024 13:00"),
        ("2024-03-01 01:00:00+01:00", "2024-02-13 00:00:00"),
    ],
)
def test_spellings_of_a_date(save, times):
    ratings = read_ratings(save(dated(*times)), duplicates="latest")
    assert (ratings.values.tolist(), ratings.times.tolist()) == ([5], [1_709_251_200])


@pytest.mark.parametrize(
    "spelling", ["%d/%m/%Y %H:%M:%S", "%m-%d-%y %I:%M:%S %p", "%B %d, %Y %I:%M:%S %p"]
)
def test_spelled_times_come_back_to_the_second(save, spelling):
    times = np.random.default_rng(0).integers(0, 1_700_000_000, 300).astype(float)
    times[[0, 150]] = np.nan
    spelled = pd.to_datetime(times, unit="s").strftime(spelling)
    rows = pd.DataFrame({"user": "u", "item": range(1000, 1300), "rating": 3, "time": spelled})
    np.testing.assert_array_equal(read_ratings(save(rows.to_csv(index=False))).times, times)


@pytest.mark.parametrize("wrong", ["31/02/2024 10:00", "14/02/2024 25:00", "14/02/2024 noon"])
def test_an_impossible_time_is_not_read_as_another(save, wrong):
    with pytest.raises(FactorscopeError, match="do not all fit one clear format"):
        read_ratings(save(dated("13/02/2024 10:00", wrong)), duplicates="latest")


def test_day_and_month_are_never_guessed(save):
    path = save(dated("01/03/2024", "02/02/2024"))
    with pytest.raises(FactorscopeError, match="--date-format"):
        read_ratings(path, duplicates="latest")
    assert read_ratings(path, duplicates="latest", date_format="%m/%d/%Y").values.tolist() == [1]
    assert read_ratings(path, duplicates="mean").times is None


def test_blocks_are_counted(save):
    assert examine(save(TEXT + "u8,900,3\n"), ReadOptions()).facts()["blocks"] == 2


@pytest.mark.parametrize(
    ("unit", "limit", "form"),
    [
        ("bytes", 200, "tabs"),
        ("bytes", 200, "gzip"),
        ("rows", 10, "tabs"),
        ("columns", 4, "wide"),
        ("cells", 50, "Parquet"),
        ("bytes of Excel", 9000, "Excel with two tables"),
    ],
)
def test_limits(save, monkeypatch, unit, limit, form):
    monkeypatch.setitem(limits.LIMITS, unit, limit)
    with pytest.raises(FactorscopeError, match=f"more than {limit:,} {unit},"):
        read_ratings(save(SAME[form]))


def test_a_far_cell_in_a_small_workbook_is_refused(save):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(buffer := io.BytesIO())
    with pytest.raises(FactorscopeError, match="cells of Excel"):
        read_ratings(save(buffer.getvalue()))


def test_an_archive_is_no_workbook(save):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("ratings.csv", TEXT)
    with pytest.raises(FactorscopeError, match="Unpack"):
        read_ratings(save(buffer.getvalue()))


@pytest.mark.parametrize("options", [{"sepparator": ";"}, {"scale": (5, 1)}, {"layout": "tall"}])
def test_bad_options(save, options):
    with pytest.raises(FactorscopeError, match=next(iter(options))):
        read_ratings(save(TEXT), **options)


def test_options_survive_json():
    options = ReadOptions(scale=(1, 5), missing=[-99], item_columns="Q*", separator="tab")
    assert ReadOptions.model_validate_json(options.model_dump_json()) == options


def test_damaged_files_never_crash(save):
    random = np.random.default_rng(0)
    signs = [*',;"\n\t .-9x\0é', "", "", ""]
    for source in (TEXT, WIDE.to_csv(), BODY, "user,item\nu,a\n", ",a\n1,2\n"):
        for _ in range(60):
            text = list(source)
            for position in random.integers(len(text), size=random.integers(1, 8)):
                text[position] = signs[random.integers(len(signs))]
            try:
                ratings = read_ratings(save("".join(text)))
            except FactorscopeError:
                continue
            assert np.isfinite(ratings.mean)
