# What the run was made from, and the checksum of everything that it published.

from factorscope.bundle import ROOT


rule write_manifest:
    input:
        files=plan.published(),
        private=plan.private,
    output:
        manifest="manifest.json",
        settings="settings.yaml",
        lock="requirements.lock",
    log:
        "logs/manifest.log",
    resources:
        **sized(),
    params:
        **step("provenance.record", assets=[ROOT / "requirements.lock"], manifest=plan.manifest()),
    shell:
        RUN
