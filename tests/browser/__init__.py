"""A package, so that one Chromium lasts for as long as tests from this folder follow each other."""
