# Evidence → verdicts → the page.

from factorscope.bundle import ROOT
from factorscope.config import read_yaml
from factorscope.report.claims import Claim

entries = read_yaml(ROOT / "config/claims.yaml")
claims = {
    id_: Claim(**entry) for id_, entry in entries.items() if entry["study"] in settings.studies
}


rule judge_claims:
    input:
        evidence=[path for study in plan.studies for path in study.evidence_files],
    output:
        claims=plan.publish("claims.csv"),
        checks=plan.publish("checks.csv"),
    log:
        "logs/claims.log",
    resources:
        **sized(),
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
        files=plan.published(),
    output:
        page=plan.publish("report.html"),
    log:
        "logs/report.log",
    resources:
        **sized(),
    params:
        **step(
            "report.page",
            assets=plan.templates(),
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
