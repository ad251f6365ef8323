import csv

import pandas as pd
import pytest

from factorscope.report.latex import latex
from factorscope.storage import read_table, write


def test_text_is_no_formula_to_a_spreadsheet_and_comes_back_whole(tmp_path):
    ids = ["=1+1", "+x", "@a", "-b", "'=c", "'d", "-3", "-0.18;0.41", "007", "NA"]
    table = pd.DataFrame({"item": ids, "=head": -1.5})
    write(table, tmp_path / "t.csv")
    head, *rows = csv.reader((tmp_path / "t.csv").read_text().splitlines())
    assert head == ["item", "'=head"]
    assert [row[0] for row in rows] == ["'=1+1", "'+x", "'@a", "'-b", "''=c", *ids[5:]]
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv"), table)


def test_latex_holds_text_only():
    body = latex(pd.DataFrame({"a_b": ["a_b% $x$ \\input{x}", "[1]"], "r": [0.125, None]}))
    assert r"a\_b & r \\" in body
    assert r"a\_b\% \$x\$ \textbackslash{}input\{x\} & 0.12 \\" in body
    assert r"{[}1{]} & -- \\" in body


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path):
    def fill_the_disk(path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    write("old", tmp_path / "t.txt")
    with pytest.raises(OSError, match="No space"):
        write(fill_the_disk, tmp_path / "t.txt")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"t.txt": "old"}
