"""Hako Onna, a game by Go Ejin. `docs/hako-onna.md` is the guide to this folder."""
