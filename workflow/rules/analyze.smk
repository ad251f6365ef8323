# A researcher's own ratings: the axes and their meaning; the sweep, the comparison and the model.

from factorscope.models.catalogue import module_of
from factorscope.studies.analyze.choices import LEAST_TO_TUNE, RANKED_USERS

own = settings.analyze.dataset
axes, models = plan.study("factors", [own], required=True), plan.study("models", [own])
described = settings.datasets[own]
counts = described.ratings_options.implicit
candidates = settings.analyze.implicit if counts else settings.analyze.explicit
trial = dict(efforts=settings.analyze.efforts, implicit=counts, seed=settings.seed)
drawn_tables = ("findings", "axes", "coordinates", "extremes", "boxes", "method")


rule find_axes:
    input:
        ratings=prepared("ratings", own),
    output:
        taste="work/factors/taste.npz",
    log:
        "logs/factors/axes.log",
    priority: 1  # it is the step that can tell that there is nothing to analyse
    threads: plan.threads(own)
    resources:
        **sized(minutes=20),
    params:
        **step("studies.analyze.axes", implicit=counts, seed=settings.seed),
    shell:
        RUN


rule link_attributes:
    input:
        taste=rules.find_axes.output.taste,
        table=prepared("items", own),
        read=f"work/data/{own}/facts.json",
    output:
        **axes.tables(*drawn_tables, "blocks", "attributes", "notes"),
        **axes.latex("findings"),
        all_findings=plan.publish("findings.csv"),
        facts=plan.publish("facts.json"),
        titles=plan.publish("model/titles.json", private=True),
    log:
        "logs/factors/links.log",
    resources:
        **sized(),
    params:
        **step("studies.analyze.links", has_items=bool(described.items), group=described.group),
    shell:
        RUN


rule draw_axes:
    input:
        **{name: axes.table(name) for name in drawn_tables},
    output:
        **axes.figures("item_map", "axis_links", "extreme_boxes", "axis_strength"),
    log:
        "logs/factors/draw.log",
    resources:
        **sized(),
    params:
        **step("report.interpretation"),
    shell:
        RUN


rule sweep_own_factors:
    input:
        ratings=prepared("ratings", own),
    output:
        **models.tables("sweep"),
    log:
        "logs/models/sweep.log",
    threads: plan.threads(own)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.analyze.sweep",
            uses=[module_of(candidates["factors"].model)],
            candidate=candidates["factors"],
            **trial,
        ),
    shell:
        RUN


rule score_model:
    input:
        ratings=prepared("ratings", own),
    output:
        results="work/models/{name}.parquet",
    log:
        "logs/models/score-{name}.log",
    threads: plan.threads(own)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.analyze.score",
            uses=lambda w: [module_of(candidates[w.name].model)],
            candidate=lambda w: candidates[w.name],
            **trial,
        ),
    shell:
        RUN


rule choose_model:
    input:
        results=[f"work/models/{name}.parquet" for name in candidates],
    output:
        **models.tables("comparison"),
        **models.latex("comparison"),
    log:
        "logs/models/choose.log",
    resources:
        **sized(),
    params:
        **step("studies.analyze.choose", order=list(candidates), implicit=counts),
    shell:
        RUN


rule draw_models:
    input:
        sweep=models.table("sweep"),
        comparison=models.table("comparison"),
    output:
        **models.figures("sweep", "comparison"),
    log:
        "logs/models/draw.log",
    resources:
        **sized(),
    params:
        **step("studies.analyze.draw"),
    shell:
        RUN


rule store_model:
    input:
        ratings=prepared("ratings", own),
        comparison=models.table("comparison"),
    output:
        **models.tables("stored"),
        chosen=plan.publish("model/chosen.npz", private=True),
        factors=plan.publish("model/factors.npz", private=True),
        user_factors=plan.publish("model/user_factors.csv", private=True),
        item_factors=plan.publish("model/item_factors.csv"),
    log:
        "logs/models/store.log",
    threads: plan.threads(own)
    resources:
        **sized(minutes=20),
    params:
        **step(
            "studies.analyze.refit",
            uses=[module_of(candidate.model) for candidate in candidates.values()],
            candidates=candidates,
            seed=settings.seed,
        ),
    shell:
        RUN


rule write_analysis:
    input:
        files=[path for path in plan.published() if not path.startswith("model/")],
    output:
        page=plan.publish("report.html"),
    log:
        "logs/report.log",
    resources:
        **sized(),
    params:
        **step(
            "report.page",
            assets=plan.templates(),
            template="analyze/page.html.j2",
            context={
                "dataset": plan.portable_settings()["datasets"][own],
                "candidates": {name: candidate.model for name, candidate in candidates.items()},
                "least_to_tune": LEAST_TO_TUNE,
                "ranked_users": RANKED_USERS,
            },
        ),
    shell:
        RUN
