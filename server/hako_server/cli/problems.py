class ProblemError(Exception):
    """Ends a command. Its text names the cause and the cure, and is shown without a traceback."""
