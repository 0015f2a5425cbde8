"""A drawn table and stand-in players, for the demo, the tests and the benchmark."""
