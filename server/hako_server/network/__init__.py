"""How the server reaches its database, and how players reach the server."""
