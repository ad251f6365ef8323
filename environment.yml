# conda env create -f environment.yml
# Snakemake is not on conda-forge, so the libraries come from the lock file, checked by their hashes.
# pip cannot check a hash of the checkout itself, so that is a second step: pip install --no-deps -e .
name: factorscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pip
  - pip:
      - -r requirements.lock
