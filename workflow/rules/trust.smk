"""Snakemake trusts an output of which it has no record, whatever made it. We make it again."""

if on_our_own and workflow.is_main_process:
    doubted = {
        path: rule.name
        for path in folder.unrecorded(Path.cwd())
        for rule in workflow.rules
        if rule.is_producer(path)
    }
    workflow.dag_settings.forcerun = {*workflow.dag_settings.forcerun, *doubted.values()}

    onstart:
        for path in [*doubted, *Path.cwd().glob("**/.partial-*")]:
            Path(path).unlink(missing_ok=True)
