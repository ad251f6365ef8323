"""The product as the docs describe it: one quick run of everything, its page, and each example."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import unquote

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from running import ROOT, copy_project, factorscope

from factorscope.config import read_yaml
from factorscope.provenance.stored import StoredRun

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
STUDIES = "affect", "implicit", "nmf", "lowrank", "ladder", "calibration"


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the project after a quick run with whatever the package index has."""
    folder = tmp_path_factory.mktemp("checkout")
    env = copy_project(folder) | {"FACTORSCOPE_SOURCES": "folder,package"}
    shutil.copytree(ROOT / "examples", folder / "examples")
    factorscope("reproduce", *STUDIES, "--quick", cwd=folder, env=env)
    return SimpleNamespace(
        folder=folder, out=folder / "results/latest", options={"cwd": folder, "env": env}
    )


def test_every_claim_has_a_row_and_the_worked_examples_come_out(checkout):
    claims, rules = pd.read_csv(checkout.out / "claims.csv"), read_yaml(ROOT / "config/claims.yaml")
    counts = {"T": 6, "H": 11, "F": 5, "N": 7, "M": 11}
    assert list(claims["id"].unique()) == [
        f"{s}{k + 1}" for s, n in counts.items() for k in range(n)
    ]
    exact = [id_ for id_, rule in rules.items() if "tolerance" in rule and id_ != "H11"]
    assert set(claims.loc[claims["id"].isin(exact), "verdict"]) == {"reproduced"}
    assert set(claims.loc[claims["study"] == "affect", "verdict"]) == {"not run"}


def test_no_published_table_is_about_single_users(checkout):
    tables = [name for name in StoredRun(checkout.out).manifest.outputs if name.endswith(".csv")]
    for table in (pd.read_csv(checkout.out / name) for name in tables):
        # Only the worked examples' few made-up people have rows of their own.
        assert "user" not in table or set(table["user"]) <= {
            *["U1", "U2", "U3", "U4", "U5", "Alice", "Bob", "Carol", "Dave", "Eve"]
        }


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_the_docs_examples_run(checkout, page):
    """A block that begins with a file's name is that file. Reproductions are only planned."""
    python = ""
    for language, code in blocks(page):
        if named := re.match(r"# (\S+\.(?:py|yaml))\n", code):
            (checkout.folder / named[1]).write_text(code)
        elif language == "python":
            python += code
        elif language == "sh":
            for program, *words in filter(
                None, (shlex.split(line, True) for line in code.splitlines())
            ):
                if program == "snakemake":
                    subprocess.run(
                        [sys.executable, "-m", program, "-n", *words],
                        check=True,
                        **checkout.options,
                    )
                elif (words := words or ["reproduce"])[0] == "reproduce":
                    factorscope("reproduce", "--dry-run", *words[1:], **checkout.options)
                elif words != ["test"]:
                    assert program == "./run"
                    factorscope(*words, **checkout.options)
    subprocess.run([sys.executable, "-c", python], check=True, **checkout.options)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_docs_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_schema_is_current():
    stored = json.loads((ROOT / "workflow/schemas/config.schema.json").read_text())
    assert stored == runpy.run_path(str(ROOT / "scripts/generate.py"))["schema"]()


def test_the_reference_matches_its_manifest():
    assert not StoredRun(ROOT / "results/reference").faults()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
@pytest.mark.parametrize("run", ["fresh", "analysis", "reference"])
def test_the_report_has_no_broken_link_missing_image_or_outside_request(checkout, run):
    folder = {"fresh": checkout.out, "analysis": checkout.folder / "results/example"}.get(
        run, ROOT / "results/reference"
    )
    if run == "analysis":
        files = "examples/simulated-ratings.csv", "--items", "examples/simulated-norms.csv"
        factorscope("analyze", *files, "--out", folder, **checkout.options)
    address, requests, complaints = (folder / "report.html").as_uri(), [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(offline=True, viewport={"width": 380, "height": 800}).new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address)
        links = page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
        ids = page.eval_on_selector_all("[id]", "all => all.map(element => element.id)")
        widths = page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth)")
        page.eval_on_selector_all("details", "all => all.forEach(fold => fold.open = true)")
        page_width, text = (
            page.evaluate("document.documentElement.scrollWidth"),
            page.inner_text("main"),
        )
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert not complaints
    assert len(widths) > 3
    assert min(widths) > 0
    assert page_width <= 380
    assert len(ids) == len(set(ids))
    assert not re.search(r"\b(nan|NaN|inf)\b", text)
    published = {"manifest.json", *StoredRun(folder).manifest.outputs, *(f"#{id_}" for id_ in ids)}
    assert {unquote(link) for link in links} <= published
