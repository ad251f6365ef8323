# factorscope reproduce -- --profile profiles/slurm
# Rules ask for their own threads, memory and time. Add your partition and account here.
executor: slurm
jobs: 100
latency-wait: 30
# Memory and time grow with each attempt.
retries: 1
# default-resources:
#   slurm_partition: short
#   slurm_account: my-project
