"""Raw files → the tables of ratings, items and users.

Raw files count by their checksum, never by their time stamp: hence `ancient` and `checksums`.
"""

import re


def entry(wildcards):
    return settings.datasets[wildcards.dataset]


def reader(wildcards):
    return f"factorscope.data.public.{entry(wildcards).reader}"


def one_of(with_reader):
    names = [name for name, d in settings.datasets.items() if bool(d.reader) == with_reader]
    return "|".join(map(re.escape, names)) or "(?!)"


rule prepare_public:
    input:
        files=lambda w: ancient(plan.files(w.dataset)),
    output:
        table=prepared("{part}"),
    log:
        "logs/data/{dataset}-{part}.log",
    wildcard_constraints:
        dataset=one_of(with_reader=True),
    params:
        **step(
            "studies.prepare.public",
            uses=lambda w: [reader(w)],
            reader=reader,
            encodings=lambda w: entry(w).encodings,
            seed=lambda w: settings.seed if entry(w).simulated else 0,
        ),
        checksums=lambda w: plan.checksums(w.dataset),
    shell:
        RUN


rule read_ratings:
    input:
        file=lambda w: ancient(plan.files(w.dataset, entry(w).ratings)),
    output:
        ratings=prepared("ratings"),
        facts="work/data/{dataset}/facts.json",
    log:
        "logs/data/{dataset}-ratings.log",
    wildcard_constraints:
        dataset=one_of(with_reader=False),
    params:
        **step("studies.prepare.ratings_file", options=lambda w: entry(w).ratings_options),
        checksums=lambda w: plan.checksums(w.dataset, entry(w).ratings),
    shell:
        RUN


rule read_items:
    input:
        files=lambda w: ancient(plan.files(w.dataset, entry(w).items)),
    output:
        table=prepared("items"),
    log:
        "logs/data/{dataset}-items.log",
    wildcard_constraints:
        dataset=one_of(with_reader=False),
    params:
        **step(
            "studies.prepare.items_file",
            options=lambda w: entry(w).items_options,
            group=lambda w: entry(w).group,
        ),
        checksums=lambda w: plan.checksums(w.dataset, entry(w).items),
    shell:
        RUN
