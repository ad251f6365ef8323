# The settings, the output folder, and the names that all rules use.

import os
from pathlib import Path

from factorscope.bundle import OURS
from factorscope.config import load_settings
from factorscope.workflow import folder
from factorscope.workflow.plan import Plan
from factorscope.workflow.study import prepared

# Relative paths are settled before the change of directory.
if data_folder := os.environ.get("FACTORSCOPE_DATA"):
    os.environ["FACTORSCOPE_DATA"] = str(Path(data_folder).absolute())
configfiles = workflow.overwrite_configfiles
base = Path(configfiles[-1]).absolute().parent if configfiles else Path.cwd()
settings = load_settings({key: config[key] for key in config if key != "out"}, base)

# As a module, we leave the directory and its lock to the workflow that uses us.
on_our_own = workflow.modifier.parent_modifier is None
# A cluster job starts in the output folder, and must not go down into another.
if on_our_own and not Path(OURS).is_dir():

    workdir: config.get("out", "results/latest")


if on_our_own and workflow.is_main_process:
    folder.adopt(Path.cwd(), settings.command)
    if not workflow.dryrun:
        folder_lock = folder.lock(Path.cwd())
    distrusted = folder.distrust_unrecorded(Path.cwd())

    onstart:
        folder.keep_edits(Path.cwd(), distrusted)
        folder.tidy(Path.cwd(), [study.name for study in plan.studies], plan.published())


plan = Plan(settings, fetch=workflow.is_main_process)
step = plan.step
RUN = "{params.command} > {log:q} 2>&1"


def sized(minutes=2):
    """Memory and time for a cluster: a base, more for each megabyte read, and more on a retry."""

    def read(wildcards, input):
        if not input and "dataset" in wildcards.keys():
            return plan.megabytes(wildcards.dataset)
        return sum(map(os.path.getsize, input)) / 1e6

    def need(base, slope):
        return lambda wildcards, input, attempt: attempt * int(
            base + slope * read(wildcards, input)
        )

    return dict(mem_mb=need(1500, 100), runtime=need(10, minutes))


wildcard_constraints:
    dataset="[^/]+",
