# Bezerra's slides: their table of five movies, and the same models on real ratings.

lowrank = plan.study("lowrank", [settings.lowrank.dataset])


rule fit_lowrank_example:
    output:
        **lowrank.tables("example_predictions", "example_vectors", "example_related"),
        **lowrank.tables("example_costs"),
        evidence=lowrank.evidence("example"),
    log:
        "logs/lowrank/example.log",
    resources:
        **sized(),
    params:
        **step("studies.lowrank.example", seed=settings.seed),
    shell:
        RUN


if lowrank.datasets:

    rule fit_lowrank_films:
        input:
            ratings=prepared("ratings", settings.lowrank.dataset),
            films=prepared("items", settings.lowrank.dataset),
        output:
            **lowrank.tables("costs", "errors", "genre_overlap", "related_films"),
            evidence=lowrank.evidence(),
        log:
            "logs/lowrank/films.log",
        threads: plan.threads(settings.lowrank.dataset)
        resources:
            **sized(minutes=20),
        params:
            **step("studies.lowrank.films", **settings.lowrank.model_dump(), seed=settings.seed),
        shell:
            RUN


rule draw_lowrank:
    input:
        costs=[lowrank.table("example_costs"), *lowrank.each(lowrank.table("costs"))],
        genre_overlap=lowrank.each(lowrank.table("genre_overlap")),
    output:
        **lowrank.figures("cost_by_iteration", "related_genres"),
    log:
        "logs/lowrank/draw.log",
    resources:
        **sized(),
    params:
        **step("studies.lowrank.draw"),
    shell:
        RUN
