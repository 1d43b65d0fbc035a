"""A package, so that the studio's server ends with these tests."""
