"""Evidence → verdicts → the page → the manifest."""

from factorscope.bundle import ROOT
from factorscope.config import read_yaml
from factorscope.digests import PACKAGE
from factorscope.report.claims import Claim

entries = read_yaml(ROOT / "config/claims.yaml")
for name in settings.studies:  # PARTS
    if (ROOT / f"config/parts/{name}.yaml").exists():  # PARTS
        entries |= read_yaml(ROOT / f"config/parts/{name}.yaml").get("claims") or {}  # PARTS
claims = {id_: Claim(**entry) for id_, entry in entries.items() if entry["study"] in settings.studies}
templates = sorted((PACKAGE / "report/templates").iterdir())
templates += [path for name in settings.studies for path in sorted(PACKAGE.glob(f"studies/{name}/*.j2"))]


rule judge_claims:
    input:
        evidence=[path for study in plan.studies for path in study.evidence_files],
    output:
        claims="claims.csv",
        checks="checks.csv",
    log:
        "logs/claims.log",
    params:
        **step(
            "report.verdicts",
            claims=list(claims.items()),
            deciding={study.name: study.deciding for study in plan.studies},
            datasets=plan.datasets(),
        ),
    shell:
        RUN


rule write_report:
    input:
        files=["claims.csv", "checks.csv", *plan.published()],
    output:
        page="report.html",
    log:
        "logs/report.log",
    params:
        **step(
            "report.page",
            assets=templates,
            template="reproduction.html.j2",
            context={
                "studies": settings.studies,
                "quick": settings.quick,
                "settings": plan.portable_settings(),
                "datasets": plan.datasets(),
                "rules": claims,
            },
        ),
    shell:
        RUN


rule write_manifest:
    input:
        files=["report.html", "claims.csv", "checks.csv", *plan.published()],
        private=[],
    output:
        manifest="manifest.json",
    log:
        "logs/manifest.log",
    params:
        **step("provenance.manifest", manifest=plan.manifest(command)),
    shell:
        RUN
