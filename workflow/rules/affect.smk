# Tkalčič et al. 2011: sweeps of factors and epochs, and the groups at two factors' extremes.

affect = plan.study("affect", settings.affect.datasets, others=settings.affect.illustrations)
grid = settings.affect.sweep


def swept_epochs(wildcards):
    factors = int(wildcards.factors)
    on_grid = grid.epochs if factors in grid.factors else []
    return sorted({*on_grid, *(grid.curve_epochs if factors == grid.curve_factors else [])})


rule sweep_factors:
    input:
        ratings=prepared("ratings"),
    output:
        errors="work/affect/{dataset}/sweep/{factors}.parquet",
    log:
        "logs/affect/{dataset}-sweep-{factors}.log",
    threads: lambda w: plan.threads(w.dataset)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.affect.sweep",
            epochs=swept_epochs,
            folds=grid.folds,
            training=settings.affect.training,
            seed=settings.seed,
        ),
    shell:
        RUN


rule find_two_factors:
    input:
        table=prepared("ratings"),
    output:
        coordinates="work/affect/{dataset}/coordinates.parquet",
        resampled="work/affect/{dataset}/resampled.parquet",
        felt="work/affect/{dataset}/felt.parquet",
    log:
        "logs/affect/{dataset}-factors.log",
    threads: lambda w: plan.threads(w.dataset)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.affect.factorise",
            epochs=settings.affect.epochs,
            training=settings.affect.training,
            repeats=settings.affect.repeats,
            seed=settings.seed,
        ),
    shell:
        RUN


rule test_links:
    input:
        **rules.find_two_factors.output,
        attributes=prepared("items"),
    output:
        tests="work/affect/{dataset}/tests.parquet",
        shares="work/affect/{dataset}/shares.parquet",
        variations="work/affect/{dataset}/variations.parquet",
        first="work/affect/{dataset}/first.parquet",
    log:
        "logs/affect/{dataset}-links.log",
    resources:
        **sized(),
    params:
        **step("studies.affect.links", sign_flips=settings.affect.sign_flips, seed=settings.seed),
    shell:
        RUN


if affect.datasets:

    rule tabulate_sweeps:
        input:
            ratings=affect.each(prepared("ratings")),
            errors=expand(
                "work/affect/{dataset}/sweep/{factors}.parquet",
                dataset=affect.datasets,
                factors=sorted({*grid.factors, grid.curve_factors}),
            ),
        output:
            **affect.tables("sweep", "baselines", "matrices"),
            **affect.latex("matrices"),
        log:
            "logs/affect/errors.log",
        resources:
            **sized(),
        params:
            **step("studies.affect.errors", folds=grid.folds, seed=settings.seed),
        shell:
            RUN

    rule draw_sweeps:
        input:
            sweep=affect.table("sweep"),
            baselines=affect.table("baselines"),
        output:
            **affect.figures("pipeline", "rmse_by_factors", "rmse_by_epochs"),
        log:
            "logs/affect/draw-sweeps.log",
        resources:
            **sized(),
        params:
            **step("studies.affect.draw_sweeps", **grid.model_dump(exclude={"folds"})),
        shell:
            RUN

    rule tabulate_groups:
        input:
            **{name: affect.each(path) for name, path in rules.test_links.output.items()},
        output:
            **affect.tables("plane", "group_sizes", "boxes", "links", "variance"),
            **affect.tables("factor_1", "sensitivity", "spread"),
            **affect.latex("group_sizes", "links"),
            members="work/affect/members.parquet",
        log:
            "logs/affect/tables.log",
        resources:
            **sized(),
        params:
            **step("studies.affect.tables"),
        shell:
            RUN

    rule draw_groups:
        input:
            members="work/affect/members.parquet",
            boxes=affect.table("boxes"),
            links=affect.table("links"),
            spread=affect.table("spread"),
        output:
            **affect.figures("factor_plane", "correlations", "choice_of_axes", "genres_by_group"),
            **affect.figures("valence_by_group", "arousal_by_group", "dominance_by_group"),
        log:
            "logs/affect/draw-groups.log",
        resources:
            **sized(),
        params:
            **step("studies.affect.draw_groups"),
        shell:
            RUN

    rule weigh_affect_claims:
        input:
            links=affect.table("links"),
            boxes=affect.table("boxes"),
            variance=affect.table("variance"),
        output:
            evidence=affect.evidence(),
        log:
            "logs/affect/evidence.log",
        resources:
            **sized(),
        params:
            **step("studies.affect.evidence"),
        shell:
            RUN


include: "affect_taste.smk"
