"""The benchmark: `python -m bench --help`. The method is in docs/performance.md."""
