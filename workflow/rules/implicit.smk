# Hu, Koren & Volinsky 2008: tune, rank the test pairs, and resample the users.

from factorscope.config import check_datasets

implicit = plan.study("implicit", settings.implicit.datasets)
hu = settings.implicit
check_datasets(settings, list(hu.protocols))
fitting = dict(test_share=hu.test_share, iterations=hu.iterations, seed=settings.seed)


def over_splits(name, datasets):
    return [f"work/implicit/{d}/{s}/{name}.parquet" for d in datasets for s in hu.split_names(d)]


rule check_als_identities:
    output:
        **implicit.tables("identities", "momentum"),
        evidence=implicit.evidence("identities"),
    log:
        "logs/implicit/identities.log",
    resources:
        **sized(),
    params:
        **step("studies.implicit.identities", seed=settings.seed),
    shell:
        RUN


rule tune_als:
    input:
        table=prepared("ratings"),
    output:
        tuning="work/implicit/{dataset}/{split}/tuning.parquet",
    log:
        "logs/implicit/{dataset}-{split}-tune.log",
    threads: lambda w: plan.threads(w.dataset)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.implicit.tune",
            protocol=lambda w: hu.protocol(w.dataset),
            factors=hu.main_factors,
            widenings=hu.widenings,
            **fitting,
        ),
    shell:
        RUN


rule rank_test_pairs:
    input:
        table=prepared("ratings"),
        tuning=rules.tune_als.output.tuning,
    output:
        by_user="work/implicit/{dataset}/{split}/by_user.parquet",
        coverage="work/implicit/{dataset}/{split}/coverage.parquet",
        counts="work/implicit/{dataset}/{split}/counts.parquet",
    log:
        "logs/implicit/{dataset}-{split}-rank.log",
    threads: lambda w: plan.threads(w.dataset)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.implicit.evaluate",
            protocol=lambda w: hu.protocol(w.dataset),
            factors=hu.factors,
            main_factors=hu.main_factors,
            weaker_penalties=hu.weaker_penalties,
            **fitting,
        ),
    shell:
        RUN


rule resample_users:
    input:
        by_user=lambda w: over_splits("by_user", [w.dataset]),
        coverage=lambda w: over_splits("coverage", [w.dataset]),
    output:
        results="work/implicit/{dataset}/results.parquet",
        comparisons="work/implicit/{dataset}/comparisons.parquet",
        evidence=implicit.evidence("{dataset}/evidence"),
    log:
        "logs/implicit/{dataset}-intervals.log",
    resources:
        **sized(),
    params:
        **step(
            "studies.implicit.intervals",
            main_factors=hu.main_factors,
            resamples=hu.resamples,
            seed=settings.seed,
        ),
    shell:
        RUN


if implicit.datasets:
    explained_on = implicit.datasets[0]

    rule tabulate_ranks:
        input:
            results=implicit.each("work/implicit/{dataset}/results.parquet"),
            comparisons=implicit.each("work/implicit/{dataset}/comparisons.parquet"),
            tuning=over_splits("tuning", implicit.datasets),
            counts=over_splits("counts", implicit.datasets),
        output:
            **implicit.tables("models", "curves", "comparisons", "tuning", "splits", "published"),
            **implicit.latex("models"),
        log:
            "logs/implicit/tables.log",
        resources:
            **sized(),
        params:
            **step("studies.implicit.tables"),
        shell:
            RUN

    rule explain_recommendations:
        input:
            table=prepared("ratings", explained_on),
            attributes=prepared("items", explained_on),
            tuning=over_splits("tuning", [explained_on])[0],
        output:
            **implicit.tables("explained"),
        log:
            "logs/implicit/explained.log",
        resources:
            **sized(),
        params:
            **step(
                "studies.implicit.explained",
                protocol=hu.protocol(explained_on),
                factors=hu.main_factors,
                **fitting,
            ),
        shell:
            RUN

    rule draw_ranks:
        input:
            models=implicit.table("models"),
            curves=implicit.table("curves"),
            published=implicit.table("published"),
        output:
            **implicit.figures("rank_by_factors", "cumulative_rank", "rank_by_bin"),
            **implicit.figures("rank_by_penalty", "ablations"),
        log:
            "logs/implicit/draw.log",
        resources:
            **sized(),
        params:
            **step("studies.implicit.draw", main_factors=hu.main_factors),
        shell:
            RUN
