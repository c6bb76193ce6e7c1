import numpy as np
import pytest
from scipy import stats

from roccalc.analysis.scored import sweep_cases
from roccalc.stats.mann_whitney import mann_whitney
from roccalc.stats.roc import count_pairs
from tests.support import dataset


@pytest.mark.parametrize("sizes", [(1, 1), (1, 49), (2, 2), (7, 3), (12, 30), (49, 49)])
@pytest.mark.parametrize("shift", [-9, -0.4, 0, 1, 9])
def test_the_exact_p_value_is_scipys(sizes, shift):
    labels = np.repeat([1, 0], sizes)
    scores = np.random.default_rng(sum(sizes)).normal(shift * labels)
    sweep = sweep_cases(dataset(labels=labels.tolist(), scores=scores.tolist()))
    test = mann_whitney(sweep, count_pairs(sweep))
    expected = stats.mannwhitneyu(scores[labels == 1], scores[labels == 0], method="exact")
    assert (test.method, test.p_value) == (
        "exact",
        pytest.approx(expected.pvalue, rel=1e-12, abs=0),
    )
