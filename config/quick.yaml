# What --quick changes.
