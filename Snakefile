# ratings → splits → fits → tidy tables → claims and figures → report
#
# `snakemake --cores 2` writes to results/latest. Settings are in config/; see docs/reproducing.md.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/setup.smk"
include: "workflow/rules/data.smk"


rule all:
    default_target: True
    input:
        "manifest.json",
        # Snakemake remakes a deleted file only if a target needs it.
        lambda _: [*plan.published(), *plan.private, "settings.yaml", "requirements.lock"],


for name in settings.studies:

    include: f"workflow/rules/{name}.smk"


if settings.command == "reproduce":

    include: "workflow/rules/report.smk"


include: "workflow/rules/manifest.smk"
