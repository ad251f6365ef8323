import pytest

from factorscope.evaluation.evidence import Evidence, Interval
from factorscope.report import verdicts
from factorscope.report.claims import Claim

NAN = float("nan")


def claim(**rule):
    return Claim(
        **{"study": "s", "claim": "It holds", "published": "asserted", "table": "t"} | rule
    )


@pytest.mark.parametrize(
    ("check", "intervals", "verdict"),
    [
        ({"above": 0.3}, [(0.31, 0.9)], "replicated"),
        ({"above": 0.3}, [(0.29, 0.9)], "inconclusive"),
        ({"above": 0.3}, [(0.1, 0.29)], "not replicated"),
        ({"above": 0}, [(0, 0)], "inconclusive"),
        ({"above": 0}, [(1, 2), (-1, 2)], "inconclusive"),
        ({"above": 0}, [(-1, 2), (-2, -1)], "not replicated"),
        ({"above": 0}, [(NAN, NAN)], "inconclusive"),
        ({"above": 0}, [], "inconclusive"),
        ({"above": -0.3, "below": 0.3}, [(-0.2, 0.2)], "replicated"),
        ({"above": -0.3, "below": 0.3}, [(-0.5, 0.5)], "inconclusive"),
        ({"above": -0.3, "below": 0.3}, [(-0.9, -0.4)], "not replicated"),
    ],
)
def test_intervals_decide(check, intervals, verdict):
    evidence = Evidence("X1", "d", [], {"c": [Interval(*ends) for ends in intervals]})
    assert claim(checks={"c": check | {"of": "x"}}).verdict(evidence) == verdict


def test_numbers_must_all_be_within_the_tolerance():
    rule = {"published": [50, 99], "tolerance": 0.5}
    assert claim(**rule).verdict(Evidence("X1", "example", [50.4, 99])) == "reproduced"
    assert claim(**rule).verdict(Evidence("X1", "example", [50, NAN])) == "not reproduced"
    assert claim(**rule, erratum=True).verdict(Evidence("X1", "example", [50, 98.2])) == "erratum"


def test_only_deciding_data_get_rows_and_missing_data_say_how_to_get_them():
    evidence = [
        Evidence("X1", name, [0.5, 1], {"c": [Interval(1, 2)]}) for name in ("real/2", "simulated")
    ]
    datasets = {"real": {"missing": "", "caveat": "Disputed."}, "absent": {"missing": "Get it."}}
    rules = [("X1", claim(checks={"c": {"of": "x", "above": 0}}))]
    table = verdicts.run(evidence, rules, {"s": ["real", "absent"]}, datasets)["claims"]
    assert table[["dataset", "obtained", "verdict", "note"]].to_numpy().tolist() == [
        ["real/2", "0.50;1.00", "replicated", "Disputed."],
        ["absent", "", "not run", "Get it."],
    ]
