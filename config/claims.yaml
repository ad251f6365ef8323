# The claims, and the rules that judge them; report/claims.py describes the keys.
# A `tolerance` compares numbers on the source's own inputs. `checks` say where an interval that was
# measured on other data must lie. The rules were set after a pilot, and never to get a verdict.

# ---- affect

# Spearman's ρ "follows" when its 95% interval is above 0.3, and is "unrelated" when its 90%
# interval is inside ±0.3.
T1:
  study: affect
  claim: Factor 1 follows valence
  published: judged by eye
  checks:
    spearman: {of: Spearman's ρ, above: 0.3}
  figure: valence_by_group
  table: links
T2:
  study: affect
  claim: Factor 1 follows dominance
  published: judged by eye
  checks:
    spearman: {of: Spearman's ρ, above: 0.3}
  figure: dominance_by_group
  table: links
T3:
  study: affect
  claim: Factor 1 is unrelated to arousal
  published: judged by eye
  checks:
    spearman: {of: Spearman's ρ, above: -0.3, below: 0.3}
  figure: correlations
  table: links
T4:
  study: affect
  claim: Arousal is high in G1.2 and spread out in G1.1
  published: judged by eye
  checks:
    difference: {of: median arousal in G1.2 less that in G1.1, above: 0}
  figure: arousal_by_group
  table: boxes
T5:
  study: affect
  claim: Factor 2 is unrelated to valence, arousal and dominance
  published: judged by eye
  checks:
    valence: {of: ρ with valence, above: -0.3, below: 0.3}
    arousal: {of: ρ with arousal, above: -0.3, below: 0.3}
    dominance: {of: ρ with dominance, above: -0.3, below: 0.3}
  figure: correlations
  table: links
T6:
  study: affect
  claim: Factor 1 carries most of the variance
  published: asserted
  checks:
    share: {of: factor 1's share, above: 0.5}
  figure: factor_plane
  table: variance

# ---- implicit

# Differences are in points of percent, paired by user, and have 95% intervals.
H1:
  study: implicit
  claim: A random order scores 50%
  published: [50]
  checks:
    rank: {of: the rank, above: 45, below: 55}
  figure: rank_by_factors
  table: models
H2:
  study: implicit
  claim: Popularity beats a random order
  published: [16.46]
  checks:
    gain: {of: a random order's rank less popularity's, above: 0}
  figure: rank_by_factors
  table: comparisons
H3:
  study: implicit
  claim: The neighbourhood model beats popularity
  published: [10.74]
  checks:
    gain: {of: popularity's rank less the neighbourhood model's, above: 0}
  figure: rank_by_factors
  table: comparisons
H4:
  study: implicit
  claim: The factor model beats popularity and the neighbourhood model
  published: [8.56]
  checks:
    gain: {of: the other's rank less the factor model's, above: 0}
  figure: rank_by_factors
  table: comparisons
H5:
  study: implicit
  claim: More factors keep helping
  published: [10.83, 9.59, 8.93, 8.56, 8.35]
  checks:
    gain: {of: the fall in rank at a step, above: 0}
  figure: rank_by_penalty
  table: comparisons
H6:
  study: implicit
  claim: Raw counts are worse than binary preferences, which are worse than the full model
  published: [13.40, 10.49, 8.56]
  checks:
    gain: {of: the fall in rank at a step, above: 0}
  figure: ablations
  table: comparisons
H7:
  study: implicit
  claim: In the top 1%, the factor model beats neighbours, which beat popularity
  published: [27.1, 24.1, 12.7]
  checks:
    gain: {of: the lead in the top 1% over the next model, above: 0}
  figure: cumulative_rank
  table: comparisons
H8:
  study: implicit
  claim: Keeping repeats makes the task much easier
  published: [53.2]
  checks:
    gain: {of: the rise in the top 1%, above: 0}
  datasets: [complete-journey]
  figure: cumulative_rank
  table: comparisons
H9:
  study: implicit
  claim: Popular items are easier; a user's activity matters little
  published: [36.2, 2.1, 10.6, 7.7, 9.2]
  checks:
    popularity: {of: the least popular items' rank less the most popular's, above: 0}
    activity: {of: the least active users' rank less the most active's, above: -5, below: 5}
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

# ---- nmf

F1:
  study: nmf
  claim: The Frobenius error at k = 1
  published: [7.511859871919941]
  tolerance: 1.0e-12
  decimals: 15
  datasets: []
  figure: fitted_cells
  table: products
F2:
  study: nmf
  claim: The Frobenius error at k = 2
  published: [4.2765298341191516]
  tolerance: 1.0e-12
  decimals: 16
  datasets: []
  figure: fitted_cells
  table: products
F3:
  study: nmf
  claim: The Frobenius error at k = 3
  published: [1.8626938982246695]
  tolerance: 1.0e-12
  decimals: 16
  datasets: []
  figure: fitted_cells
  table: products
F4:
  study: nmf
  claim: The products PQᵀ at k = 1, 2 and 3
  published: [
    # k = 1
    1.87415238, 1.03530476, 1.18582729, 3.09554842,
    1.27478862, 0.70420887, 0.8065935, 2.10557581,
    2.21282681, 1.22239267, 1.40011583, 3.65493896,
    1.71569432, 0.94777058, 1.08556656, 2.83382232,
    2.32823857, 1.28614754, 1.47314, 3.84556523,
    # k = 2
    5.25583751, 1.99314304, 0, 1.45510614,
    3.50429883, 1.32891643, 0, 0.97018348,
    1.31291255, 0.9441558, 1.94957474, 3.94614513,
    0.98126695, 0.72179626, 1.52760301, 3.0788861,
    0, 0.65008539, 2.83998144, 5.21892451,
    # k = 3
    5.33630814, 2.14262626, 0.16643971, 1.0142658,
    3.4610151, 1.37399871, 0, 0.97713811,
    1.17262369, 0.55975468, 0.08542591, 5.00732522,
    0.84404708, 0.39742747, 0, 3.99338722,
    0, 1.03606758, 4.99299022, 3.99939987,
  ]
  tolerance: 1.0e-7
  decimals: 8
  datasets: []
  figure: fitted_cells
  table: products
F5:
  study: nmf
  claim: The fit predicts the unknown cells
  published: asserted
  checks:
    rmse_less_the_means: {of: its RMSE less the global mean's, below: 0}
  erratum: true
  figure: error_by_k
  table: blanks

# ---- lowrank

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
  checks:
    relative_gap: {of: the relative gap in cost, above: -0.01, below: 0.01}
  decimals: 3
  figure: cost_by_iteration
  table: example_costs
N7:
  study: lowrank
  claim: Films with near factor vectors are related
  published: asserted
  checks:
    overlap_less_chance: {of: genre overlap less that by chance, above: 0}
  decimals: 3
  figure: related_genres
  table: genre_overlap

# ---- ladder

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
  checks:
    rmse_difference: {of: item-item's RMSE less user-user's, below: 0}
  decimals: 4
  figure: all_models
  table: errors
M8:
  study: ladder
  claim: Without a penalty, test error rises as factors are added; a penalty cures it
  published: beyond 2 factors on Netflix
  checks:
    rise_without_penalty: {of: the rise in RMSE without a penalty, above: 0}
    rise_with_penalty: {of: the rise with one, below: 0}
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
  checks:
    rmse_difference: {of: the change in RMSE, below: 0}
  decimals: 4
  figure: ladder
  table: steps
M10:
  study: ladder
  claim: RMSE and top-10 quality can order models differently
  published: asserted
  checks:
    rmse_difference: {of: the filled SVD's RMSE less the factor model's, above: 0}
    precision_difference: {of: its precision less the factor model's, above: 0}
  decimals: 4
  figure: error_and_precision
  table: lists
M11:
  study: ladder
  claim: More data beats a better algorithm
  published: asserted
  checks:
    rmse_difference: {of: the simple model's RMSE less the factor model's, below: 0}
  decimals: 4
  figure: learning_curves
  table: learning
