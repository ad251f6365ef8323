# Guo's slides: their worked examples, and every method on the same folds.

from factorscope.models.catalogue import module_of

climb = settings.ladder
ladder = plan.study("ladder", [climb.dataset], others=filter(None, [climb.tagged]))
described_ratings = {
    "ratings": prepared("ratings", climb.dataset),
    "films": prepared("items", climb.dataset),
    "people": prepared("users", climb.dataset),
}


def ladder_step(name, entries, *names):
    """A step that builds the models under the setting `entries`, whose order counts."""
    models = {key: entry for key, entry in getattr(climb, entries).items() if entry}
    return step(
        f"studies.ladder.{name}",
        uses={module_of(entry.model) for entry in models.values()},
        **{entries: list(models.items())},
        **climb.model_dump(include={"folds", *names}),
        seed=settings.seed,
    )


rule work_ladder_examples:
    output:
        **ladder.tables("similarities", "estimates"),
        evidence=ladder.evidence("example"),
    log:
        "logs/ladder/example.log",
    resources:
        **sized(),
    params:
        **step("studies.ladder.example"),
    shell:
        RUN


if climb.dataset in ladder.datasets:

    rule score_ladder_fold:
        input:
            **described_ratings,
        output:
            predicted="work/ladder/fold-{fold}/predicted.parquet",
            lists="work/ladder/fold-{fold}/lists.parquet",
            precisions="work/ladder/fold-{fold}/precisions.parquet",
            chosen="work/ladder/fold-{fold}/chosen.parquet",
        log:
            "logs/ladder/fold-{fold}.log",
        threads: plan.threads(climb.dataset)
        resources:
            **sized(minutes=20),
        params:
            **ladder_step("fold", "models", "tune", "liked"),
        shell:
            RUN

    rule score_cold_splits:
        input:
            **described_ratings,
        output:
            **ladder.tables("by_time", "newcomers"),
        log:
            "logs/ladder/cold.log",
        threads: plan.threads(climb.dataset)
        resources:
            **sized(minutes=20),
        params:
            **ladder_step("cold", "models", "tune", "scored_folds", "newcomers"),
        shell:
            RUN

    rule trace_learning_curves:
        input:
            **described_ratings,
        output:
            **ladder.tables("learning"),
            evidence=ladder.evidence("learning"),
        log:
            "logs/ladder/learning.log",
        threads: plan.threads(climb.dataset)
        resources:
            **sized(minutes=20),
        params:
            **ladder_step("learning", "models", "tune", "dataset", "learners", "shares"),
        shell:
            RUN

    rule trace_fitting_curves:
        input:
            ratings=described_ratings["ratings"],
        output:
            **ladder.tables("curves"),
            evidence=ladder.evidence("curves"),
        log:
            "logs/ladder/curves.log",
        threads: plan.threads(climb.dataset)
        resources:
            **sized(minutes=20),
        params:
            **ladder_step("curves", "curves", "dataset"),
        shell:
            RUN

    rule compare_searches:
        input:
            ratings=described_ratings["ratings"],
        output:
            **ladder.tables("searches"),
        log:
            "logs/ladder/search.log",
        threads: plan.threads(climb.dataset)
        resources:
            **sized(minutes=20),
        params:
            **ladder_step("search", "searches"),
        shell:
            RUN

    rule tabulate_ladder:
        input:
            **{
                name: expand(path, fold=range(1, min(climb.folds, climb.scored_folds) + 1))
                for name, path in rules.score_ladder_fold.output.items()
            },
            ratings=described_ratings["ratings"],
        output:
            **ladder.tables("errors", "steps", "lists", "roc", "tuned", "long_tail"),
            **ladder.latex("steps"),
            evidence=ladder.evidence(),
        log:
            "logs/ladder/tables.log",
        resources:
            **sized(),
        params:
            **step(
                "studies.ladder.tables",
                **climb.model_dump(include={"dataset", "rungs", "liked"}),
                surprise={name: m.surprise for name, m in climb.present.items() if m.surprise},
            ),
        shell:
            RUN

    rule draw_ladder:
        input:
            **{
                name: ladder.table(name)
                for name in ("errors", "steps", "lists", "roc", "long_tail")
            },
            **{name: ladder.table(name) for name in ("by_time", "newcomers")},
            **{name: ladder.table(name) for name in ("learning", "curves", "searches")},
        output:
            **ladder.figures("ladder", "all_models", "error_and_precision", "tail"),
            **ladder.figures("new_users_and_items", "learning_curves", "overfitting", "descent"),
            **ladder.figures("cheaper_neighbours"),
        log:
            "logs/ladder/draw.log",
        resources:
            **sized(),
        params:
            **step("studies.ladder.draw", dataset=climb.dataset),
        shell:
            RUN


if climb.tagged in ladder.datasets:

    rule recommend_from_tags:
        input:
            ratings=prepared("ratings", climb.tagged),
            described=prepared("items", climb.tagged),
        output:
            **ladder.tables("tag_lists", "tag_reasons"),
        log:
            "logs/ladder/tags.log",
        threads: plan.threads(climb.tagged)
        resources:
            **sized(minutes=20),
        params:
            **step("studies.ladder.tags", seed=settings.seed),
        shell:
            RUN
