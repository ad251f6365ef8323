# Do people differ along valence? Asked of the first data set with norms.

with_norms = [
    name
    for name in affect.datasets
    if name in ("oasis-beauty", "simulated")
    or (settings.datasets[name].items and not settings.datasets[name].reader)
]
drawn_from = ("findings", "axes", "coordinates", "extremes", "boxes", "method")

if with_norms:
    pictures = with_norms[0]
    is_simulated = settings.datasets[pictures].simulated

    rule find_taste_axes:
        input:
            ratings=prepared("ratings", pictures),
        output:
            taste=f"work/affect/{pictures}/taste.npz",
        log:
            "logs/affect/taste-axes.log",
        threads: plan.threads(pictures)
        resources:
            **sized(minutes=20),
        params:
            **step("studies.affect.taste_axes", seed=settings.seed),
        shell:
            RUN

    rule link_taste_to_norms:
        input:
            taste=rules.find_taste_axes.output.taste,
            attributes=prepared("items", pictures),
        output:
            **affect.tables(*(f"taste_{name}" for name in drawn_from)),
            **affect.tables("taste_blocks", "taste_attributes", "taste_notes"),
        log:
            "logs/affect/taste-links.log",
        resources:
            **sized(),
        params:
            **step("studies.affect.taste_links", name=pictures, simulated=is_simulated),
        shell:
            RUN

    rule draw_taste:
        input:
            **{name: affect.table(f"taste_{name}") for name in drawn_from},
        output:
            **affect.figures("item_map", "axis_links", "extreme_boxes", "axis_strength"),
        log:
            "logs/affect/draw-taste.log",
        resources:
            **sized(),
        params:
            **step("report.interpretation", label="Simulated data" if is_simulated else pictures),
        shell:
            RUN
