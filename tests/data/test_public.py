"""The readers of public data, on made-up files in the publishers' layouts."""

import numpy as np
import pandas as pd
from scipy.io import savemat

from factorscope import Ratings
from factorscope.data.public import dens, journey, lastfm, movielens, oasis
from factorscope.data.public.source import Source
from factorscope.data.splits import named_blocks


def source(folder, files, encodings=None):
    encodings = encodings or {}
    for name, text in files.items():
        (folder / name).write_text(text, encodings.get(name, "utf-8"))
    return Source({path.name: path for path in sorted(folder.iterdir())}, encodings)


def test_both_editions_of_movielens_give_the_same_tables(tmp_path):
    def flags(*genres):
        return "|".join(str(int(genre in genres)) for genre in movielens.GENRES)

    publisher = {
        "u.data": "2\t1\t3\t880\n1\t3\t5\t990\n",
        "u.item": f"1|Café (1995) |x||x|{flags('Action', 'Sci-Fi')}\n"
        f"2|unknown||||{flags('unknown')}\n"
        f"3|Sequel (1994) (V)|x||x|{flags('War')}\n",
        "u.user": "1|24|M|artist|00000\n",
    }
    package = {
        "ml-100k.inter": "a\tb\tc\td\n" + publisher["u.data"],
        "ml-100k.item": "a\tb\tc\td\n1\tCafé\t1995\tAction Sci-Fi\n2\tunkonwn\tunkonwn\tunknown\n"
        "3\tSequel (1994)\tV\tWar\n",
        "ml-100k.user": "a\tb\tc\td\te\n1\t24\tM\tartist\t00000\n",
    }
    second, first = source(tmp_path, package), source(tmp_path, publisher, {"u.item": "latin-1"})
    for read in (movielens.ratings, movielens.items, movielens.users):
        pd.testing.assert_frame_equal(read(first), read(second))
    assert movielens.items(first).iloc[0].tolist() == [1, "Café (1995)", 1995, "Action|Sci-Fi"]
    assert list(movielens.users(first)) == ["user", "age", "gender", "occupation"]


def test_oasis_blocks_keep_the_authors_numbers(tmp_path):
    savemat(tmp_path / "corrData.mat", {"corrData": [[7, np.nan, 2], [np.nan, 4, np.nan]]})
    norms = "item,Theme,Valence_mean,Arousal_mean,subset\n"
    norms += "1,Dog 1,6,4,subset2\n2,Dog12,5,3,subset1\n3,Cat1,2,1,subset2\n"
    files = source(tmp_path, {"means_per_image.csv": norms})
    blocks = named_blocks(Ratings.from_frame(oasis.ratings(files)), "o", least=1)
    assert {name: b.values.tolist() for name, b in blocks.items()} == {"o/1": [4], "o/2": [7, 2]}
    assert oasis.items(files)["theme"].tolist() == ["Dog", "Dog", "Cat"]


def test_dens_has_a_file_a_rater(tmp_path):
    text = "stimuliName\tvalence\tarousal\tdominance\tliking\n1.mp4\t9\t8\t7\t5\n"
    table = dens.ratings(source(tmp_path, {"sub-a_task.tsv": text, "sub-b_task.tsv": text}))
    assert table.to_numpy().tolist() == [[u, "1.mp4", 5, 9, 8, 7] for u in ("sub-a", "sub-b")]


def test_lastfm_names_stay_as_written(tmp_path):
    files = {
        "artists.dat": 'id\tname\n1\t"Quoted" Band\n2\tNULL\n',
        "tags.dat": "tagID\ttagValue\n5\tmétal\n",
        "user_taggedartists.dat": "userID\tartistID\ttagID\n1\t1\t5\n2\t1\t5\n",
    }
    items = lastfm.items(source(tmp_path, files, {"tags.dat": "latin-1"}))
    assert items["title"].tolist() == ['"Quoted" Band', "NULL"]
    assert items["tags"][0] == "métal|métal"


def test_journey_counts_baskets_and_not_quantity(tmp_path):
    lines = {
        "household_id": 1,
        "product_id": 2,
        "week": 3,
        "basket_id": [1, 1, 2],
        "quantity": 9000,
    }
    pd.DataFrame(lines).to_parquet(tmp_path / "transactions.parquet")
    assert journey.ratings(source(tmp_path, {})).to_dict("records") == [
        {"user": 1, "item": 2, "week": 3, "rating": 2}
    ]
