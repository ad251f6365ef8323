# Raw files → the tables of ratings, items and users.
#
# Raw files count by their checksums alone. As Snakemake inputs they would also count by time stamp
# and place, and a brace in a file's name would be taken for a wildcard.

import re


def entry(wildcards):
    return settings.datasets[wildcards.dataset]


def reader(wildcards):
    return f"factorscope.data.public.{entry(wildcards).reader}"


def one_of(with_reader):
    names = [name for name, d in settings.datasets.items() if bool(d.reader) == with_reader]
    return "|".join(map(re.escape, names)) or "(?!)"


rule prepare_public:
    output:
        table=prepared("{part}"),
    log:
        "logs/data/{dataset}-{part}.log",
    wildcard_constraints:
        dataset=one_of(with_reader=True),
    resources:
        **sized(),
    params:
        **step(
            "studies.prepare.public",
            uses=lambda w: [reader(w)],
            raw=lambda w: plan.raw(w.dataset),
            reader=reader,
            encodings=lambda w: entry(w).encodings,
            seed=lambda w: settings.seed if entry(w).simulated else 0,
        ),
    shell:
        RUN


rule read_ratings:
    output:
        ratings=prepared("ratings"),
        facts="work/data/{dataset}/facts.json",
    log:
        "logs/data/{dataset}-ratings.log",
    wildcard_constraints:
        dataset=one_of(with_reader=False),
    resources:
        **sized(),
    params:
        **step(
            "studies.prepare.ratings_file",
            raw=lambda w: plan.raw(w.dataset, entry(w).ratings),
            options=lambda w: entry(w).ratings_options,
        ),
    shell:
        RUN


rule read_items:
    output:
        table=prepared("items"),
    log:
        "logs/data/{dataset}-items.log",
    wildcard_constraints:
        dataset=one_of(with_reader=False),
    resources:
        **sized(),
    params:
        **step(
            "studies.prepare.items_file",
            raw=lambda w: plan.raw(w.dataset, entry(w).items),
            options=lambda w: entry(w).items_options,
            group=lambda w: entry(w).group,
        ),
    shell:
        RUN
