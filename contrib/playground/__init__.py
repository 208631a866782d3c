"""Private chat servers on loopback, for contrib/quickstart, the tests and the benchmarks."""
