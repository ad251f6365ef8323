"""One reader a public data set, with a function for each table: ratings, items, users."""
