"""The routes and the socket of docs/protocol.md."""
