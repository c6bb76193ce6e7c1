"""All simulations, in the order of the manual's table."""

from benchmarks.coverage import associations, chosen, counts, models, scores, segments

SIMULATIONS = [
    simulation
    for module in (scores, chosen, counts, associations, models, segments)
    for simulation in module.SIMULATIONS
]
