"""roccalc: calculators that tell how good a classifier or diagnostic test is."""
