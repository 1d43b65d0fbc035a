"""The night as she saw it: noted beat by beat during the game, and shown to all when it is over."""
