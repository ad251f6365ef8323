# The scikit-learn NMF tutorial: its example, its blanks on real ratings, and the choice of k.

nmf = plan.study("nmf", [settings.nmf.dataset])


rule fit_nmf_example:
    output:
        **nmf.tables("products", "example_factors", "penalties", "leave_one_out"),
        evidence=nmf.evidence("example"),
    log:
        "logs/nmf/example.log",
    resources:
        **sized(),
    params:
        **step("studies.nmf.example"),
    shell:
        RUN


if nmf.datasets:

    rule choose_k:
        input:
            table=prepared("ratings", settings.nmf.dataset),
        output:
            **nmf.tables("choice_of_k", "blanks"),
            evidence=nmf.evidence(),
        log:
            "logs/nmf/choose-k.log",
        threads: plan.threads(settings.nmf.dataset)
        resources:
            **sized(minutes=20),
        params:
            **step("studies.nmf.choose_k", **settings.nmf.model_dump(), seed=settings.seed),
        shell:
            RUN


rule draw_nmf:
    input:
        products=nmf.table("products"),
        choice_of_k=nmf.each(nmf.table("choice_of_k")),
    output:
        **nmf.figures("fitted_cells", "error_by_k"),
    log:
        "logs/nmf/draw.log",
    resources:
        **sized(),
    params:
        **step("studies.nmf.draw"),
    shell:
        RUN
