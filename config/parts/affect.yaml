settings:
  datasets: [oasis-beauty, dens]
  illustrations: [ml-100k, simulated]
  # The paper gives none of these three.
  training: {learning_rate: 0.002, regularization: 0.02, starting_sd: 0.1}
  sweep:
    folds: 10
    factors: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 40, 50, 100, 200, 300]
    epochs: [10, 50, 100, 500]
    curve_factors: 100
    curve_epochs: [1, 10, 50, 100, 200, 300, 400, 500]
  epochs: 2000
  repeats: {seeds: 10, splits: 50, draws: 50, resamples: 1000}
  sign_flips: 9999

quick:
  sweep: {folds: 3, factors: [2, 10], epochs: [10, 50], curve_factors: 10, curve_epochs: [1, 10, 50]}
  epochs: 300
  repeats: {seeds: 2, splits: 5, draws: 2, resamples: 100}
  sign_flips: 999

claims:
  # Spearman's ρ "follows" when its 95% interval is above 0.3, and is "unrelated" when its 90%
  # interval is inside ±0.3.
  T1:
    study: affect
    claim: Factor 1 follows valence
    published: judged by eye
    checks: {spearman: {above: 0.3}}
    figure: valence_by_group
    table: links
  T2:
    study: affect
    claim: Factor 1 follows dominance
    published: judged by eye
    checks: {spearman: {above: 0.3}}
    figure: dominance_by_group
    table: links
  T3:
    study: affect
    claim: Factor 1 is unrelated to arousal
    published: judged by eye
    checks: {spearman: {above: -0.3, below: 0.3}}
    figure: correlations
    table: links
  T4:
    study: affect
    claim: Arousal is high in G1.2 and spread out in G1.1
    published: judged by eye
    checks: {difference: {above: 0}}
    figure: arousal_by_group
    table: boxes
  T5:
    study: affect
    claim: Factor 2 is unrelated to valence, arousal and dominance
    published: judged by eye
    checks:
      valence: {above: -0.3, below: 0.3}
      arousal: {above: -0.3, below: 0.3}
      dominance: {above: -0.3, below: 0.3}
    figure: correlations
    table: links
  T6:
    study: affect
    claim: Factor 1 carries most of the variance
    published: asserted
    checks: {share: {above: 0.5}}
    figure: factor_plane
    table: variance
