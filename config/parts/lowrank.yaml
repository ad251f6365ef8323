settings:
  dataset: ml-100k
  factors: 10
  regularization: 10
  iterations: [1, 2, 5, 10, 20, 50, 100, 200]
  starts: 3
  related: 10

quick:
  iterations: [1, 10, 50]
  starts: 1

claims:
  N1:
    study: lowrank
    claim: θ = (0, 5, 0) predicts movie 3 for Alice
    published: [4.95]
    tolerance: 1.0e-6
    decimals: 2
    datasets: []
    table: example_predictions
  N2:
    study: lowrank
    claim: The movies' mean ratings
    published: [2.5, 2.5, 2, 2.25, 1.25]
    tolerance: 1.0e-6
    decimals: 2
    datasets: []
    table: example_predictions
  N3:
    study: lowrank
    claim: The users' tastes imply the features of movie 1
    published: [1, 0]
    tolerance: 1.0e-6
    decimals: 2
    datasets: []
    table: example_vectors
  N4:
    study: lowrank
    claim: Without mean normalisation, Eve's predictions are zero
    published: [0, 0, 0, 0, 0]
    tolerance: 1.0e-6
    decimals: 2
    datasets: []
    table: example_predictions
  N5:
    study: lowrank
    claim: With mean normalisation, Eve's predictions are the movies' means
    published: [2.5, 2.5, 2, 2.25, 1.25]
    tolerance: 1.0e-6
    decimals: 2
    datasets: []
    table: example_predictions
  N6:
    study: lowrank
    claim: Alternating and simultaneous learning minimise the same cost
    published: asserted
    checks: {relative_gap: {above: -0.01, below: 0.01}}
    decimals: 3
    figure: cost_by_iteration
    table: example_costs
  N7:
    study: lowrank
    claim: Films with near factor vectors are related
    published: asserted
    checks: {overlap_less_chance: {above: 0}}
    decimals: 3
    figure: related_genres
    table: genre_overlap
