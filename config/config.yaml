# The default settings. A file given with --config needs only what it changes.

studies: [affect]
quick: false
strict: false
seed: 0
