"""What the Snakefile and the command line share. Nothing here imports Snakemake."""
