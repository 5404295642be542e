"""Finding, parsing and checking `.lp` files, and the language bias that they state."""
