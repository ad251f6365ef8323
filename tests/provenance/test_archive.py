import json
import os
import shutil
import zipfile

import pytest
from rocrate.rocrate import ROCrate
from running import factorscope, replace_in, tables

from factorscope import FactorscopeError
from factorscope.digests import file_digest
from factorscope.provenance.archive import pack
from factorscope.provenance.compare import compare
from factorscope.provenance.stored import StoredRun

OFFLINE = os.environ | {"FACTORSCOPE_SOURCES": "folder"}
MOMENTUM = "implicit/tables/momentum.csv"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A run with worked examples alone, since no data set is to be had."""
    out = tmp_path_factory.mktemp("run")
    factorscope("reproduce", "implicit", "--quick", "--seed", 3, "--out", out, env=OFFLINE)
    return out


@pytest.fixture
def run(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run", copy_function=shutil.copyfile)


@pytest.fixture
def archive(run):
    pack(run, run.with_suffix(".zip"))
    return run.with_suffix(".zip")


def repack(archive, changes):
    with zipfile.ZipFile(archive) as old:
        members = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(archive, "w") as new:
        for name, content in members.items():
            if content is not None:
                new.writestr(name, content)


def restamp(run, change=lambda manifest: None):
    """Make an edited folder a sound run again."""
    manifest = json.loads((run / "manifest.json").read_text())
    change(manifest)
    manifest["outputs"] = {name: file_digest(run / name) for name in manifest["outputs"]}
    (run / "manifest.json").write_text(json.dumps(manifest))


def test_the_same_run_packs_to_the_same_bytes_and_never_over_another(finished, archive, tmp_path):
    factorscope("archive", finished, tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == archive.read_bytes()
    assert "never overwritten" in factorscope("archive", finished, archive, fails=True)
    assert "runs agree" in factorscope("verify", archive, "--against", finished)


def test_an_archive_is_an_ro_crate_of_the_outputs_alone(archive, run):
    names = set(zipfile.ZipFile(archive).namelist())
    assert {"report.html", "claims.csv", "settings.yaml", "requirements.lock", MOMENTUM} < names
    assert not [name for name in names if name.startswith(("work", "logs", ".", "/"))]
    crate = ROCrate(archive)
    assert {entity.id for entity in crate.data_entities} == names - {"ro-crate-metadata.json"}
    assert crate.get(MOMENTUM)["sha256"] == file_digest(run / MOMENTUM)


def test_an_archives_settings_run_it_again(archive, finished, tmp_path):
    factorscope("reproduce", "--config", archive, "--out", tmp_path / "again", env=OFFLINE)
    assert tables(tmp_path / "again") == tables(finished)
    assert StoredRun(tmp_path / "again").manifest.seeds == {"run": 3}


def test_each_altered_missing_or_added_file_is_named(archive, run):
    repack(archive, {"claims.csv": "forged", MOMENTUM: None, "extra.txt": "x"})
    said = factorscope("verify", archive, fails=True)
    for fault in ("altered: claims.csv", f"missing: {MOMENTUM}", "not in the manifest: extra.txt"):
        assert fault in said
    (run / "claims.csv").write_text("forged")
    with pytest.raises(FactorscopeError, match=r"altered: claims\.csv"):
        pack(run, run / "new.zip")
    restamp(run)
    repack(archive, {"manifest.json": (run / "manifest.json").read_bytes()})
    assert "altered: manifest.json" in StoredRun(archive).faults()


def test_a_truncated_or_corrupted_archive_is_refused(archive):
    whole = archive.read_bytes()
    archive.write_bytes(whole[: len(whole) // 2])
    assert "cut short" in factorscope("verify", archive, fails=True)
    middle = whole.index(b"requirements.lock") + 2000
    archive.write_bytes(whole[:middle] + bytes(50) + whole[middle + 50 :])
    assert StoredRun(archive).faults() == ["altered: requirements.lock"]


@pytest.mark.parametrize(
    "name", ["../outside", "/etc/outside", "a/../../b", "C:\\x", "a\\..\\..\\b"]
)
def test_a_path_that_leaves_the_run_is_refused(archive, run, name):
    repack(archive, {name: "x"})
    manifest = json.loads((run / "manifest.json").read_text())
    (run / "manifest.json").write_text(json.dumps(manifest | {"outputs": {name: "0"}}))
    for path in (archive, run):
        with pytest.raises(FactorscopeError, match="leads outside"):
            StoredRun(path)


def test_a_newer_format_is_refused_by_name(archive):
    repack(archive, {"manifest.json": '{"format": 2}'})
    assert "format 2, from a newer factorscope" in factorscope("verify", archive, fails=True)


def test_numbers_are_compared_within_the_tolerance_and_causes_are_named(run, finished):
    def other_origins(manifest):
        manifest["settings"]["implicit"]["iterations"] = 99
        manifest["versions"]["numpy"] = "1.0"
        manifest["code"]["factorscope.studies.implicit.tune"] = "0"

    replace_in(run / MOMENTUM, "3,0.5,50", "3,0.5001,50.01")
    restamp(run, other_origins)
    result = compare(StoredRun(run), StoredRun(finished))
    assert not result.differences
    assert [cause.partition(":")[0] for cause in result.causes] == [
        "setting implicit.iterations",
        "library numpy",
        "code of studies.implicit.tune",
    ]
    replace_in(run / MOMENTUM, "0.5001", "0.51")
    replace_in(run / "claims.csv", "erratum", "reproduced")
    restamp(run)
    said = factorscope("verify", run, "--against", finished, fails=True)
    assert f"{MOMENTUM}: row 3, weight: 0.51 against 0.5" in said
    assert "H11 on example: reproduced (50.0;98.2) against erratum" in said


def test_what_was_not_run_is_listed_and_is_no_difference(run, finished):
    def with_more(manifest):
        manifest["settings"]["studies"].append("nmf")
        manifest["inputs"]["lastfm-2k"]["missing"] = ""
        manifest["outputs"]["nmf/tables/x.csv"] = ""

    (run / "nmf/tables").mkdir(parents=True)
    (run / "nmf/tables/x.csv").write_text("k\n1\n")
    replace_in(
        run / "claims.csv",
        "lastfm-2k,A random order scores 50%,50,,not run",
        "lastfm-2k,A random order scores 50%,50,49.9,replicated",
    )
    restamp(run, with_more)
    result = compare(StoredRun(finished), StoredRun(run))
    assert not result.differences
    assert f"the study nmf, in {finished}" in result.not_run
    assert any(line.startswith("H1, H2") and "on lastfm-2k" in line for line in result.not_run)
