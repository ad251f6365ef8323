# The default settings. A file given with --config needs only what it changes.

studies: [affect, implicit]
quick: false
strict: false
seed: 0
