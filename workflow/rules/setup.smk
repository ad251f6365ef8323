"""The settings, the output folder, and the names that all rules use."""

import os
from pathlib import Path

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
command = "reproduce"

# As a module, we leave the directory and its lock to the workflow that uses us.
on_our_own = not workflow.modifier.is_module
if on_our_own:

    workdir: config.get("out", "results/latest")


if on_our_own and workflow.is_main_process:
    folder.adopt(Path.cwd(), command)
    if not workflow.dryrun:
        folder_lock = folder.lock(Path.cwd())

plan = Plan(settings, fetch=workflow.is_main_process)
step = plan.step
RUN = "{params.command} > {log:q} 2>&1"


wildcard_constraints:
    dataset="[^/]+",
