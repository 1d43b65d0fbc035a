"""Rooms in motion on one node: queues, sockets, timers and bots. Memory is only a cache of the store."""
