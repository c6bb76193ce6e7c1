"""The simulations behind the manual's table still run, and the table has a row for each figure."""

from pathlib import Path

import numpy as np

from benchmarks.coverage.simulations import SIMULATIONS

TABLE = (
    (Path(__file__).parents[1] / "docs/methods.md").read_text("utf-8").partition("## Coverage")[2]
)


def test_the_table_has_the_figures_that_are_simulated():
    random = np.random.default_rng(0)
    simulated = {
        name
        for simulation in SIMULATIONS
        for setting in simulation.settings
        for _, name, _ in simulation.study(setting, random)
    }
    rows = [line.split(" | ")[0][2:] for line in TABLE.splitlines() if line.startswith("| ")]
    assert set(rows[1:]) == simulated
    assert "to be mended" not in TABLE
