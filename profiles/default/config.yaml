# Snakemake reads this by itself, beside any other profile.

# The Snakefile takes a lock that dies with its owner, so a killed run needs no --unlock.
nolock: true
rerun-incomplete: true
scheduler: greedy
show-failed-logs: true
