# False findings and power of the interpretation, on simulated studies.

calibration = plan.study("calibration")


rule run_trials:
    output:
        counts="work/calibration/{name}.parquet",
    log:
        "logs/calibration/trials-{name}.log",
    resources:
        **sized(),
    params:
        **step(
            "studies.calibration.trials",
            scenario=lambda w: settings.calibration.scenarios[w.name],
            draws=settings.calibration.draws,
            effect=settings.calibration.effect,
            seed=settings.seed,
        ),
    shell:
        RUN


rule tabulate_error_rates:
    input:
        counts=expand(rules.run_trials.output.counts, name=settings.calibration.scenarios),
    output:
        **calibration.tables("rates", "summary"),
        **calibration.latex("summary"),
    log:
        "logs/calibration/rates.log",
    resources:
        **sized(),
    params:
        **step("studies.calibration.rates"),
    shell:
        RUN


rule draw_error_rates:
    input:
        rates=calibration.table("rates"),
    output:
        **calibration.figures("error_rates"),
    log:
        "logs/calibration/draw.log",
    resources:
        **sized(),
    params:
        **step("studies.calibration.draw", effect=settings.calibration.effect),
    shell:
        RUN
