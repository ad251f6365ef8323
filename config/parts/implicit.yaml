settings:
  datasets: [lastfm-2k, ml-100k, complete-journey]
  protocols:
    lastfm-2k: {confidence: log, alpha: [3, 10, 30], regularization: [100, 300, 1000]}
    ml-100k: {confidence: linear, binary: true, alpha: [1, 3, 10], regularization: [10, 30, 100]}
    complete-journey:
      confidence: linear
      alpha: [10, 30, 100]
      regularization: [100, 300, 1000]
      test_weeks: [15, 28, 41]
  splits: 3
  test_share: 0.2
  factors: [10, 20, 50, 100, 200]
  main_factors: 100
  iterations: 10
  widenings: 6
  weaker_penalties: [0.1, 0.01]
  resamples: 1000

quick:
  splits: 1
  factors: [5, 10]
  main_factors: 10
  iterations: 3
  widenings: 0
  weaker_penalties: [0.1]
  resamples: 100

claims:
  # Differences are in points of percent, paired by user, and have 95% intervals.
  H1:
    study: implicit
    claim: A random order scores 50%
    published: [50]
    checks: {rank: {above: 45, below: 55}}
    figure: rank_by_factors
    table: models
  H2:
    study: implicit
    claim: Popularity beats a random order
    published: [16.46]
    checks: {gain: {above: 0}}
    figure: rank_by_factors
    table: comparisons
  H3:
    study: implicit
    claim: The neighbourhood model beats popularity
    published: [10.74]
    checks: {gain: {above: 0}}
    figure: rank_by_factors
    table: comparisons
  H4:
    study: implicit
    claim: The factor model beats popularity and the neighbourhood model
    published: [8.56]
    checks: {gain: {above: 0}}
    figure: rank_by_factors
    table: comparisons
  H5:
    study: implicit
    claim: More factors keep helping
    published: [10.83, 9.59, 8.93, 8.56, 8.35]
    checks: {gain: {above: 0}}
    figure: rank_by_penalty
    table: comparisons
  H6:
    study: implicit
    claim: Raw counts are worse than binary preferences, which are worse than the full model
    published: [13.40, 10.49, 8.56]
    checks: {gain: {above: 0}}
    figure: ablations
    table: comparisons
  H7:
    study: implicit
    claim: In the top 1%, the factor model beats neighbours, which beat popularity
    published: [27.1, 24.1, 12.7]
    checks: {gain: {above: 0}}
    figure: cumulative_rank
    table: comparisons
  H8:
    study: implicit
    claim: Keeping repeats makes the task much easier
    published: [53.2]
    checks: {gain: {above: 0}}
    datasets: [complete-journey]
    figure: cumulative_rank
    table: comparisons
  H9:
    study: implicit
    claim: Popular items are easier; a user's activity matters little
    published: [36.2, 2.1, 10.6, 7.7, 9.2]
    checks: {popularity: {above: 0}, activity: {above: -5, below: 5}}
    figure: rank_by_bin
    table: curves
  H10:
    study: implicit
    claim: The YᵀY shortcut equals the direct solve, explanations add up, and no half-sweep raises the cost
    published: [0, 0, 0]
    tolerance: 1.0e-2 # in percent; the factors are single-precision
    decimals: 5
    datasets: []
    table: identities
  H11:
    study: implicit
    claim: Momentum halves show 3 and cuts show 5 by 99%
    published: [50, 99]
    tolerance: 0.5
    erratum: true
    decimals: 1
    datasets: []
    table: momentum
