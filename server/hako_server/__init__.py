"""Rooms, seats, sockets, timers, the store and the command line."""
