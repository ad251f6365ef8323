"""Partial reruns of the real workflow: exactly what a change affects is redone."""

import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml
from running import command, copy_project, factorscope, jobs, replace_in, tables

from factorscope.data.simulate import affective_pictures

PAGE = Counter(["write_report", "write_manifest"])
SWEEP_TABLES = Counter(["tabulate_sweeps", "draw_sweeps"]) + PAGE
GROUP_TABLES = Counter(["tabulate_groups", "draw_groups", "weigh_affect_claims", "judge_claims"])
TASTE_TABLES = Counter(["link_taste_to_norms", "draw_taste"])
SETTINGS = {
    "quick": True,
    "studies": ["affect"],
    "datasets": {"mine": {"ratings": "ratings.csv", "items": "norms.csv"}},
    "affect": {"datasets": ["mine", "dens"], "illustrations": ["simulated"]},
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A holder of original ratings and norms, who has run the study once, in an awkward path."""
    folder = tmp_path_factory.mktemp("reruns") / "it's a $folder"
    folder.mkdir()
    env = copy_project(folder)
    ratings, norms = affective_pictures(20, 30, seed=5)
    ratings.to_frame().to_csv(folder / "ratings.csv", index=False)
    norms.to_csv(folder / "norms.csv")
    (folder / "mine.yaml").write_text(yaml.safe_dump(SETTINGS))
    arguments = "reproduce", "--config", "mine.yaml", "--cores", "2"
    said = factorscope(*arguments, cwd=folder, env=env)
    shutil.copytree(folder, folder.with_name("kept"))
    return SimpleNamespace(folder=folder, env=env, arguments=arguments, said=said)


@pytest.fixture
def project(finished):
    folder = finished.folder
    shutil.rmtree(folder)
    shutil.copytree(folder.with_name("kept"), folder)

    def run(*more, **options):
        return factorscope(*finished.arguments, *more, cwd=folder, env=finished.env, **options)

    return SimpleNamespace(
        **vars(finished),
        code=folder / "src/factorscope",
        out=folder / "results/latest",
        run=run,
        planned=lambda: jobs(run("--dry-run")),
    )


def test_own_data_decide_claims_and_missing_data_are_named(project):
    claims = pd.read_csv(project.out / "claims.csv").set_index(["id", "dataset"])
    assert set(claims.index.levels[1]) == {"mine", "dens"}
    assert claims.loc[("T1", "mine"), "verdict"] == "replicated"
    assert set(claims.xs("dens", level=1)["verdict"]) == {"not run"}
    for text in (project.said, (project.out / "report.html").read_text()):
        assert "dens could not be had" in text
        assert "FACTORSCOPE_DATA" in text
    assert "dens cannot be had" in project.run("--strict", fails=True)
    assert str(project.folder.parent) not in (project.out / "manifest.json").read_text()


def test_a_second_run_a_touched_file_or_a_comment_reruns_nothing(project):
    for path in (project.folder / "ratings.csv", project.code / "kernels/sgd.py"):
        path.touch()
    replace_in(project.code / "models/sgd.py", "# The defaults for", "# Our defaults for")
    replace_in(project.code / "models/sgd.py", "Fit once, and pause", "Fit just once, and pause")
    assert "Nothing to be done" in project.run()


def test_plain_snakemake_sees_the_same_dag(project):
    snakemake = [sys.executable, "-m", "snakemake", "--cores", "2", "--configfile", "mine.yaml"]
    done = subprocess.run(
        snakemake, cwd=project.folder, env=project.env, capture_output=True, text=True
    )
    assert "Nothing to be done" in done.stdout + done.stderr


def test_a_new_sweep_value_fits_only_itself_and_leaves_the_others_numbers(project):
    before = pd.read_csv(project.out / "affect/tables/sweep.csv")
    wider = SETTINGS | {"affect": SETTINGS["affect"] | {"sweep": {"factors": [1, 2, 10]}}}
    (project.folder / "mine.yaml").write_text(yaml.safe_dump(wider))
    assert jobs(project.run()) == Counter(sweep_factors=2) + SWEEP_TABLES
    after = pd.read_csv(project.out / "affect/tables/sweep.csv")
    pd.testing.assert_frame_equal(after.query("factors > 1").reset_index(drop=True), before)


def test_an_edit_to_plotting_code_reruns_no_fit(project):
    replace_in(project.code / "studies/affect/draw_groups.py", "alpha=0.22", "alpha=0.3")
    assert jobs(project.run()) == Counter(draw_groups=1) + PAGE


def test_an_edit_to_the_kernel_reruns_every_fit_with_the_new_code(project):
    before = tables(project.out)["affect/tables/sweep.csv"]
    # A callee in another file, which Numba's own cache would miss.
    replace_in(
        project.code / "kernels/simd.py", "for half in (8, 4, 2, 1)", "for half in (8, 4, 2)"
    )
    fits = Counter(sweep_factors=4, find_two_factors=2, test_links=2)
    assert project.planned() == fits + GROUP_TABLES + SWEEP_TABLES
    project.run("--", "affect/tables/sweep.csv")
    assert (project.out / "affect/tables/sweep.csv").read_bytes() != before


def test_new_data_under_an_old_time_stamp_rerun_only_that_data_set(project):
    path = project.folder / "ratings.csv"
    stamp = path.stat()
    path.write_text(path.read_text().replace(",3.0", ",4.0"))
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    fits = Counter(
        read_ratings=1, sweep_factors=2, find_two_factors=1, test_links=1, find_taste_axes=1
    )
    assert jobs(project.run()) == fits + GROUP_TABLES + TASTE_TABLES + SWEEP_TABLES
    mean = pd.read_csv(project.out / "affect/tables/matrices.csv")["mean"][0]
    assert mean == pytest.approx(pd.read_csv(path)["rating"].mean(), abs=1e-4)


def test_new_norms_rerun_no_fit(project):
    replace_in(project.folder / "norms.csv", "arousal", "excitement")
    assert (
        project.planned()
        == Counter(read_items=1, test_links=1) + GROUP_TABLES + TASTE_TABLES + PAGE
    )


def test_outputs_without_a_record_are_not_trusted(project):
    shutil.rmtree(project.out / ".snakemake")
    assert project.planned() == jobs(project.said)


@pytest.mark.parametrize("name", ["affect/figures/correlations.png", "claims.csv", "settings.yaml"])
def test_a_deleted_result_is_made_again(project, name):
    expected = (project.out / name).read_bytes()
    (project.out / name).unlink()
    assert "sweep_factors" not in jobs(project.run())
    assert (project.out / name).read_bytes() == expected


def test_a_result_edited_by_hand_is_set_aside_and_never_enters_the_manifest(project):
    expected, claims = tables(project.out), project.out / "claims.csv"
    stamp = claims.stat()
    replace_in(claims, "inconclusive", "replicated")
    os.utime(claims, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    edited = claims.read_bytes()
    said = project.run()
    assert jobs(said) == Counter(judge_claims=1) + PAGE
    assert tables(project.out) == expected
    (kept,) = project.out.glob("edited/*/claims.csv")
    assert kept.read_bytes() == edited
    assert str(kept) in said
    assert "Nothing to be done" in project.run()


def test_a_change_is_seen_even_after_the_intermediates_are_deleted(project):
    shutil.rmtree(project.out / "work")
    replace_in(project.code / "evaluation/sweep.py", "groups.std()", "groups.std(ddof=0)")
    replace_in(project.code / "studies/affect/raters.py", "SWEEPS = 5", "SWEEPS = 6")
    assert {"sweep_factors", "find_two_factors", "judge_claims"} <= set(project.planned())


def test_a_killed_run_resumes_while_a_second_waits_and_the_tables_are_the_same(project):
    expected = tables(project.out)
    shutil.rmtree(project.out)

    def start(cores):
        options = {
            "cwd": project.folder,
            "env": project.env,
            "text": True,
            "start_new_session": True,
        }
        arguments = command(*project.arguments, "--cores", cores)
        return subprocess.Popen(
            arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
        )

    with start(2) as victim:
        assert any(line.startswith("[6/") for line in victim.stderr)
        os.killpg(victim.pid, signal.SIGKILL)
    with start(1) as resumed:
        assert any(line.startswith("[1/") for line in resumed.stderr)
        said = project.run()
        resumed.communicate()
    assert resumed.returncode == 0
    assert "Waiting for another run" in said
    assert "Nothing to be done" in said
    assert tables(project.out) == expected


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("ratings.csv", ",3.0", ",4.0"),
        ("src/factorscope/evaluation/sweep.py", "groups.std()", "groups.std(ddof=0)"),
        ("src/factorscope/studies/affect/section.html.j2", "<h3>", "<h3>Draft: "),
    ],
)
def test_an_edit_during_a_run_leaves_no_trace_once_it_is_undone(project, name, old, new):
    path, page = project.folder / name, project.out / "report.html"
    original, expected = path.read_text(), (tables(project.out), page.read_text())
    for made in ("work/data/mine/ratings.parquet", "affect/tables/sweep.csv"):
        (project.out / made).unlink()
    # An editor that saves just after the run has been planned.
    with (project.folder / "Snakefile").open("a") as snakefile:
        snakefile.write(
            f"onstart: Path({str(path)!r}).write_text({original.replace(old, new)!r})\n"
        )
    assert f"{path.name} changed during the run" in project.run(fails=True)
    shutil.copy(project.folder.with_name("kept") / "Snakefile", project.folder)
    path.write_text(original)
    project.run()
    assert (tables(project.out), page.read_text()) == expected


def test_a_failed_step_shows_its_cause_and_its_log(project):
    wild = SETTINGS | {"affect": SETTINGS["affect"] | {"training": {"learning_rate": 5}}}
    (project.folder / "mine.yaml").write_text(yaml.safe_dump(wild))
    said = project.run(fails=True)
    assert "diverged in epoch 1 with learning rate 5" in said
    assert str(project.out / "logs/affect") in said


def test_another_workflow_can_use_ours_as_a_module(project):
    outer = project.folder / "outer"
    outer.mkdir()
    (outer / "Snakefile").write_text(
        "module factorscope:\n"
        "    snakefile: '../Snakefile'\n"
        "    config: {'quick': True, 'studies': ['affect'], 'affect': {'datasets': []}}\n"
        "    prefix: 'inner'\n"
        "use rule * from factorscope as factorscope_*\n"
    )
    snakemake = [sys.executable, "-m", "snakemake", "--cores", "2", "inner/manifest.json"]
    done = subprocess.run(snakemake, cwd=outer, env=project.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "files match" in factorscope("verify", outer / "inner")
    assert "simulated" in (outer / "inner/affect/tables/links.csv").read_text()


def test_snakemakes_own_report_works(project):
    project.run("--", "--report", project.folder / "snakemake.html")
    assert "sweep_factors" in (project.folder / "snakemake.html").read_text()
