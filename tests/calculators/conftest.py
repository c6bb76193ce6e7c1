import json
from pathlib import Path

import polars as pl
import pytest


@pytest.fixture(scope="session")
def r_says():
    """R's answers for a made-up study. `r/make_answers.R` wrote them."""
    return json.loads((Path(__file__).parent / "r/answers.json").read_text())


@pytest.fixture(scope="session")
def study(r_says):
    return pl.DataFrame(r_says["study"], strict=False)
