"""Whether the intervals, tests and expected rates keep their promises, in simulated studies."""
