# What --quick changes: enough to run every step, and too little to cite.

affect:
  sweep: {folds: 3, factors: [2, 10], epochs: [10, 50], curve_factors: 10, curve_epochs: [1, 10, 50]}
  epochs: 300
  repeats: {seeds: 2, splits: 5, draws: 2, resamples: 100}
  sign_flips: 999

implicit:
  splits: 1
  factors: [5, 10]
  main_factors: 10
  iterations: 3
  widenings: 0
  weaker_penalties: [0.1]
  resamples: 100

nmf:
  folds: 2
  factors: [1, 2, 5]

lowrank:
  iterations: [1, 10, 50]
  starts: 1

ladder:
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

calibration:
  draws: 10
