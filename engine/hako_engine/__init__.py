"""The rules of every game: pure, with no I/O, clock or global randomness."""
