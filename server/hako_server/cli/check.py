from hako_server.cli.problems import ProblemError
from hako_server.cli.serve import DatabaseOption


def check(database: DatabaseOption = None) -> None:
    """Replay every stored game, and name each room that does not open. Changes nothing."""
    from hako_server.check import check_rooms
    from hako_server.cli.preflight import database_problems, reach_database, read_settings

    settings = read_settings(database=database)
    reach_database(settings.database_url, create=False)
    rooms = broken = 0
    with database_problems(settings.database_url):
        for code, problem in check_rooms(settings):
            rooms += 1
            if problem is not None:
                broken += 1
                print(f"Room {code} does not open: {problem}")
    if broken:
        raise ProblemError(f"Rooms that do not open: {broken} of {rooms}. The others are not affected.")
    print(f"Every room opens ({rooms} checked).")
