"""Real parts for tests and benchmarks: databases, servers, clients and a bad network, all on loopback."""
