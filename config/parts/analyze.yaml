settings:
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
quick: {}
