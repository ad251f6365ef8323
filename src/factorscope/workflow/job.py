"""The process of one job: `python -m factorscope.workflow.job JSON`."""

import gc
import json
import os
import sys

from factorscope.errors import FactorscopeError

if __name__ == "__main__":
    # A quarter of a small job would go on collecting garbage among freshly imported modules, and
    # on taking them apart at the end. Every output is on disk by then.
    gc.set_threshold(200_000)
    from factorscope.workflow.runner import run_job

    try:
        run_job(json.loads(sys.argv[1]))
    except (FactorscopeError, OSError) as error:
        sys.exit(f"Error: {error}")
    sys.stdout.flush()
    os._exit(0)
