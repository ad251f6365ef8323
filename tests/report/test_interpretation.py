import inspect

import numpy as np
import pandas as pd
import pytest

from factorscope.data.ratings import Ratings
from factorscope.data.simulate import affective_pictures, from_matrix
from factorscope.factors.interpret import interpret
from factorscope.report import interpretation, page
from factorscope.storage import read_table, write

HOSTILE = [
    "$x$",
    r"$\bad$",
    "<script>alert(1)</script>",
    "a_b%",
    "=1+1",
    "long " * 200,
    "千と千尋\n",
]


def hostile():
    ratings, norms = affective_pictures(52, 70, seed=0)
    axis = interpret(ratings).coordinates.query("axis == '1'")["coordinate"].to_numpy()
    columns = dict.fromkeys(HOSTILE, axis) | {"title": HOSTILE * 10, "<i>": np.arange(70) // 2}
    return interpret(ratings, pd.DataFrame(columns, norms.index), group="<i>")


def many_blocks():
    frames = [affective_pictures(20, 15, seed)[0].to_frame() for seed in range(6)]
    frame = pd.concat(
        f.assign(user=f.user + str(k), item=f.item + str(k)) for k, f in enumerate(frames)
    )
    ratings = Ratings.from_frame(frame)
    return interpret(ratings, pd.DataFrame({"place": range(15)}, ratings.item_ids[::6]))


def no_axes():
    return interpret(from_matrix(np.add.outer(np.arange(12), np.arange(12))), implicit=True)


def too_small():
    return interpret(*affective_pictures(5, 5, seed=0))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("make", "sentence"),
    [
        (hostile, "&lt;script&gt;"),
        (many_blocks, "the 4 largest of 6 interpreted blocks"),
        (no_axes, "no axis of taste"),
        (too_small, "too few data"),
    ],
)
def test_figures_and_prose_come_from_the_saved_tables(make, sentence, tmp_path):
    for part in "tables", "figures":
        (tmp_path / "affect" / part).mkdir(parents=True)
    tables = {}
    for name, table in make().tables().items():
        path = tmp_path / f"affect/tables/taste_{name}.csv"
        write(table.assign(dataset="made up", simulated=True), path)
        tables[name] = read_table(path)
    wanted = inspect.signature(interpretation.run).parameters.keys() & tables.keys()
    for name, figure in interpretation.run(**{name: tables[name] for name in wanted}).items():
        write(figure, tmp_path / f"affect/figures/{name}.png")
    (tmp_path / "root.json").write_text("0")

    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    html = page.run(files, "affect/taste.html.j2", {})["page"]
    assert sentence in html
    assert "<script>" not in html
    assert "<i>" not in html
    assert " nan" not in html
