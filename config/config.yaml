# Every setting, with its default. A file given with --config needs only what it changes.
# yaml-language-server: $schema=../workflow/schemas/config.schema.json

studies: [affect, implicit, nmf, lowrank, ladder]
quick: false
strict: false
seed: 0

affect:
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

implicit:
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

nmf:
  dataset: ml-100k
  folds: 5
  factors: [1, 2, 3, 5, 8, 15, 30]

lowrank:
  dataset: ml-100k
  factors: 10
  regularization: 10
  iterations: [1, 2, 5, 10, 20, 50, 100, 200]
  starts: 3
  related: 10

ladder:
  dataset: ml-100k
  tagged: lastfm-2k
  folds: 5
  scored_folds: 5
  tune: true
  liked: 4

  # From the simplest. `model` is a class of factorscope.models, and the values under `tune` are
  # chosen inside each training set. "@name" stands for an earlier model, as tuned, or for one of
  # the tables genres, documents and demographics.
  models:
    global mean: {model: GlobalMean}
    most popular: {model: Popularity}
    user mean: {model: UserMean}
    item mean: {model: ItemMean}
    bias baseline: {model: BiasBaseline, tune: {item_regularization: [3, 1, 10], user_regularization: [5, 2, 15]}}
    content profiles: {model: ContentProfiles, settings: {documents: "@documents"}}
    content regression:
      {model: ContentRegression, settings: {features: "@genres"}, tune: {regularization: [20, 5, 80]}}
    baseline with genres:
      model: Stack
      settings: {first: "@bias baseline", second: "@content regression"}

    # The slides' basic filtering: a mean of the neighbours' ratings.
    user kNN, plain mean:
      model: UserKNN
      settings: &plain
        {baseline: "@global mean", similarity: centred cosine, compare_residuals: false, damping: 0, weighted: false}
      tune: &k {k: [20, 10, 40, 80]}
    item kNN, plain mean: {model: ItemKNN, settings: *plain, tune: *k}
    user kNN, weighted mean: {model: UserKNN, settings: &weighted {<<: *plain, weighted: true}, tune: *k}
    item kNN, weighted mean: {model: ItemKNN, settings: *weighted, tune: *k}

    # Surprise's defaults, beside the errors in its README.
    baseline as in Surprise: {model: BiasBaseline, surprise: 0.944}
    kNN as in Surprise:
      model: UserKNN
      settings: &surprise
        {baseline: "@global mean", similarity: msd, compare_residuals: false, damping: 0, k: 40, kept: null}
      surprise: 0.980
    centred kNN as in Surprise:
      {model: UserKNN, settings: {<<: *surprise, baseline: "@user mean"}, surprise: 0.951}
    kNN baseline as in Surprise:
      {model: UserKNN, settings: {<<: *surprise, baseline: "@baseline as in Surprise"}, surprise: 0.931}

    user kNN with biases:
      model: UserKNN
      settings: &biased {baseline: "@bias baseline"}
      tune: &damped {k: [20, 50], damping: [0.3, 1]}
    item kNN with biases: {model: ItemKNN, settings: *biased, tune: *damped}
    item kNN with biases, Jaccard: {model: ItemKNN, settings: {<<: *biased, similarity: jaccard}, tune: *damped}
    item kNN with biases, cosine: {model: ItemKNN, settings: {<<: *biased, compare_residuals: false}, tune: *damped}
    item kNN with biases, centred cosine:
      {model: ItemKNN, settings: {<<: *biased, compare_residuals: false, similarity: centred cosine}, tune: *damped}
    item kNN with biases, Pearson:
      {model: ItemKNN, settings: {<<: *biased, compare_residuals: false, similarity: pearson, kept: null}, tune: {k: [50, 150]}}
    learned weights: {model: InterpolationWeights, settings: *biased, tune: {regularization: [100, 50, 200]}}

    filled SVD: {model: FilledSVD, tune: {factors: [10, 5, 20]}}
    masked NMF: {model: MaskedNMF, tune: {regularization: [0.12, 0.09, 0.16]}, surprise: 0.963}
    low rank, alternating: {model: AlternatingLowRank, tune: {regularization: [10, 5, 20]}}
    factors:
      model: SGDFactorization
      settings: &sgd {biases: false, factors: 50, epochs: 40, learning_rate: 0.02, decay_to: 0.05, starting_sd: 0.01}
      tune: &penalty {regularization: [0.07, 0.04, 0.055, 0.09, 0.12]}
    factors with biases: {model: SGDFactorization, settings: {<<: *sgd, biases: true}, tune: *penalty}
    factors with time:
      model: TimedBiases
      settings: {baseline: "@factors with biases"}
      tune: {day_regularization: [10, 30], bin_regularization: [100, 400]}
    factors with genres:
      {model: Stack, settings: {first: "@factors with biases", second: "@content regression"}}
    factors with cold start:
      model: ColdStart
      settings: {baseline: "@factors with biases", item_features: "@genres", user_features: "@demographics"}
    neighbours on residuals:
      {model: ItemKNN, settings: {baseline: "@factors with time", similarity: jaccard}, tune: *damped}
    blend:
      model: Blend
      settings:
        models: ["@neighbours on residuals", "@factors with genres", "@item kNN with biases, Jaccard",
                 "@user kNN with biases", "@masked NMF", "@content regression"]

  # The Netflix errors mix evaluation sets, and show a shape only; see docs/studies/ladder.md.
  rungs:
    - {label: global mean, model: global mean, netflix: 1.1296}
    - {label: item mean, model: item mean, netflix: 1.053}
    - {label: basic CF, model: "item kNN, weighted mean", netflix: 0.9406}
    - {label: biases and learned weights, model: learned weights, netflix: 0.9107}
    - {label: factors, model: factors, netflix: 0.9025}
    - {label: with biases, model: factors with biases, netflix: null}
    - {label: with time, model: factors with time, netflix: 0.8799}
    - {label: blend, model: blend, netflix: 0.8563}

  newcomers: [global mean, user mean, item mean, bias baseline, content profiles, content regression,
              factors with biases, factors with cold start]
  learners: [bias baseline, baseline with genres, item kNN with biases, factors with biases, factors with genres]
  shares: [0.125, 0.25, 0.5, 0.75, 1]

  curves:
    no penalty:
      model: SGDFactorization
      settings: &overfit {biases: false, epochs: 100, learning_rate: 0.005, regularization: 0}
      over: factors
      values: &sizes [1, 2, 3, 5, 10, 20, 50, 100]
    with a penalty:
      {model: SGDFactorization, settings: {<<: *overfit, regularization: 0.1}, over: factors, values: *sizes}
    gradient descent:
      model: SimultaneousLowRank
      settings: {method: gradient descent, factors: 10, regularization: 0.1, per_rating: true, normalize: false}
      over: iterations
      values: &passes [1, 2, 5, 10, 20, 50, 100, 200, 500]
    SGD:
      model: SGDFactorization
      settings: {biases: false, factors: 10, regularization: 0.1, learning_rate: 0.01}
      over: epochs
      values: *passes

  searches:
    minhash: {model: MinHash, similarity: jaccard, over: bands, values: [5, 15, 50, 150]}
    hyperplanes: {model: Hyperplanes, similarity: centred cosine, over: bands, values: [2, 5, 15, 40]}
    clusters: {model: Clusters, similarity: centred cosine, over: probes, values: [1, 2, 5, 15]}
    reduction: {model: Reduction, similarity: centred cosine, over: candidates, values: [30, 100, 250, 600]}

calibration:
  draws: 1000
  effect: 0.4
  # Unless it says otherwise, a scenario has 52 raters, 70 items, one axis of taste, three attributes.
  scenarios:
    no-taste: {label: No axis of taste, axes: []}
    one-axis: {label: One axis}
    many-fits:
      {label: "Two axes; several sizes and seeds tried", axes: [0.45, 0.3], factors: [2, 3, 5], seeds: 5}
    themes: {label: 35 themes, themes: 35}
    few-themes: {label: 10 themes, themes: 10}
    item-mean: {label: "Tied to the item mean; fit without biases", tie: 0.7, biases: false}
    stretch: {label: "Tied to the item mean; raters stretch the scale", tie: 0.7, stretch: 0.5}
    themes-and-mean:
      label: Themes and item mean together
      users: 60
      items: 90
      density: 0.85
      themes: 30
      tie: 0.7
      stretch: 0.5
    sparse:
      label: "Sparse ratings, tied to the item mean"
      users: 400
      items: 300
      density: 0.15
      long_tail: true
      tie: 0.7
      stretch: 0.5
      rare_tags: 1
    popularity:
      label: "Implicit feedback, tied to popularity"
      users: 400
      items: 300
      density: 0.2
      implicit: true
      axes: [0.7]
      tie: 0.7
      stretch: 0.3
      rare_tags: 1
    blocks: {label: Two unconnected blocks, blocks: 2}

analyze:
  dataset: own
  # The first effort that the number of ratings fits.
  efforts:
    - {up_to: 20_000, folds: 5, scored: 5, factors: [1, 2, 3, 5, 10, 20, 50], epochs: [5, 10, 20, 50, 100, 200]}
    - {up_to: 300_000, folds: 5, scored: 5, factors: [2, 5, 10, 20, 50, 100], epochs: [5, 10, 20, 50, 100]}
    - {up_to: null, folds: 10, scored: 1, factors: [10, 30, 100], epochs: [5, 10, 20, 40]}
  # From the simplest, which wins where no other is clearly better.
  explicit:
    global-mean: {model: GlobalMean}
    bias-baseline:
      model: BiasBaseline
      grid: {user_regularization: [15, 3], item_regularization: [10, 3]}
    item-knn: {model: ItemKNN, grid: {k: [20, 60]}, up_to: 2_000_000}
    masked-nmf: {model: MaskedNMF, grid: {factors: [2, 5, 15]}, up_to: 2_000_000}
    factors: {model: SGDFactorization, grid: {factors: [2, 10, 50], epochs: [20, 60]}}
  implicit:
    popularity: {model: Popularity}
    neighbourhood: {model: CosineNeighbourhood, up_to: 2_000_000}
    factors:
      model: ImplicitALS
      settings: {confidence: log, iterations: 10}
      grid: {factors: [8, 64], regularization: [3, 20, 120]}
