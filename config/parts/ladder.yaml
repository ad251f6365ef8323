settings:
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

quick:
  tagged: null
  scored_folds: 1
  tune: false
  models:
    user kNN, plain mean: null
    item kNN, plain mean: null
    kNN as in Surprise: null
    centred kNN as in Surprise: null
    kNN baseline as in Surprise: null
    item kNN with biases, cosine: null
    item kNN with biases, centred cosine: null
    item kNN with biases, Pearson: null
  shares: [0.25, 0.5, 1]
  curves:
    no penalty: {values: [1, 2, 20]}
    with a penalty: {values: [1, 2, 20]}
    gradient descent: {values: [1, 10, 50]}
    SGD: {values: [1, 10, 50]}
  searches:
    minhash: {values: [15]}
    hyperplanes: {values: [5]}
    clusters: {values: [2]}
    reduction: {values: [100]}

claims:
  M1:
    study: ladder
    claim: The Jaccard similarity of A to B and to C
    published: [0.2, 0.5]
    tolerance: 1.0e-6
    decimals: 6
    datasets: []
    table: similarities
  M2:
    study: ladder
    claim: The cosine of A to B and to C
    published: [0.380, 0.322]
    tolerance: 0.0005
    decimals: 6
    datasets: []
    table: similarities
  M3:
    study: ladder
    claim: The centred cosine of A to B and to C
    published: [0.092, -0.559]
    tolerance: 0.0005
    decimals: 6
    datasets: []
    table: similarities
  M4:
    study: ladder
    claim: The similarity of movie 1 to movies 2 to 6
    published: [-0.18, 0.41, -0.10, -0.31, 0.59]
    tolerance: 0.005
    decimals: 6
    datasets: []
    table: similarities
  M5:
    study: ladder
    claim: Item-item kNN with k = 2 predicts movie 1 for user 5
    published: [2.6]
    tolerance: 0.05
    decimals: 6
    datasets: []
    table: estimates
  M6:
    study: ladder
    claim: The baseline for a mean of 3.7 and biases of 0.5 and −0.2
    published: [4]
    tolerance: 1.0e-6
    decimals: 2
    datasets: []
    table: estimates
  M7:
    study: ladder
    claim: Item-item beats user-user
    published: asserted
    checks: {rmse_difference: {below: 0}}
    decimals: 4
    figure: all_models
    table: errors
  M8:
    study: ladder
    claim: Without a penalty, test error rises as factors are added; a penalty cures it
    published: beyond 2 factors on Netflix
    checks: {rise_without_penalty: {above: 0}, rise_with_penalty: {below: 0}}
    decimals: 4
    figure: overfitting
    table: curves
  M9:
    study: ladder
    claim: Each step of the ladder lowers the error
    published: a direction
    parts:
      global mean to item mean: [1.1296, 1.053]
      item mean to basic CF: [1.053, 0.9406]
      basic CF to biases and learned weights: [0.9406, 0.9107]
      biases and learned weights to factors: [0.9107, 0.9025]
      with time to blend: [0.8799, 0.8563]
    checks: {rmse_difference: {below: 0}}
    decimals: 4
    figure: ladder
    table: steps
  M10:
    study: ladder
    claim: RMSE and top-10 quality can order models differently
    published: asserted
    checks: {rmse_difference: {above: 0}, precision_difference: {above: 0}}
    decimals: 4
    figure: error_and_precision
    table: lists
  M11:
    study: ladder
    claim: More data beats a better algorithm
    published: asserted
    checks: {rmse_difference: {below: 0}}
    decimals: 4
    figure: learning_curves
    table: learning
