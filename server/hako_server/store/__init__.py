"""The database: an append-only log of moves for each room. It knows rows, not what they mean."""
