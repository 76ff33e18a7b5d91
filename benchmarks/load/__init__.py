"""A class and a school on loopback, each from a cold server. Run `python -m benchmarks.load`."""
