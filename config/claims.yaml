# The claims.
