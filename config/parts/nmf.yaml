settings:
  dataset: ml-100k
  folds: 5
  factors: [1, 2, 3, 5, 8, 15, 30]

quick:
  folds: 2
  factors: [1, 2, 5]

claims:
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
    checks: {rmse_less_the_means: {below: 0}}
    erratum: true
    figure: error_by_k
    table: blanks
