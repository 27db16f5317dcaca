import math

import numpy as np
import pytest
from scipy import stats

from tarlab._core.checks import DegenerateError
from tarlab.chains import (
    AR1,
    CustomChain,
    DriftWalk,
    FiniteChain,
    GaussianWalk,
    ThresholdWalk,
    split_step,
)

# The p-value below which a seeded test of a true hypothesis fails.
ALPHA = 1e-3
MATRIX = np.array([[0.5, 0.3, 0.2, 0], [0.1, 0.6, 0.2, 0.1], [0, 0.3, 0.3, 0.4], [0.5, 0, 0, 0.5]])
GAUSSIAN = {
    "threshold": (ThresholdWalk(-0.5, 0.6, 0.8), (-0.3, 0.9)),
    "custom": (CustomChain(lambda x: math.sin(3 * x), 0.7), (-0.75, 0.75)),
    "drift": (DriftWalk(0.8), (-0.75, 0.75)),
    "autoregression": (AR1(0.9), (0.0, 1.5)),
}


def first_blocks(chain, small_set, paths=400, each=4):
    """The first few blocks of many paths. Blocks chosen by ending before n would be too short."""
    rng, found = np.random.default_rng(0), []
    for _ in range(paths):
        blocks = chain.split(chain.simulate(5_000, rng=rng), small_set, rng=rng)
        found += [[blocks[k] for k in range(each)]] if len(blocks) >= each else []
    return found


@pytest.mark.parametrize(("chain", "small_set"), GAUSSIAN.values(), ids=GAUSSIAN)
def test_each_block_starts_from_nu_whatever_came_before(chain, small_set):
    x = chain.simulate(1_000_000, rng=0)
    cuts = chain.split(x, small_set, rng=1).regenerations[:-1]
    center, spread, sd = chain.minorant(small_set)
    starts = x[cuts + 1] - center
    tail = stats.norm.sf((np.abs(starts) + spread) / sd) / stats.norm.sf(spread / sd) / 2
    assert stats.kstest(np.where(starts < 0, tail, 1 - tail), "uniform").pvalue > ALPHA
    assert stats.spearmanr(chain.mean(x[cuts]), starts).pvalue > ALPHA


@pytest.mark.parametrize(("chain", "small_set"), GAUSSIAN.values(), ids=GAUSSIAN)
def test_blocks_are_independent_and_identically_distributed(chain, small_set):
    found = first_blocks(chain, small_set)
    for feature in (len, np.max, lambda block: block[-1]):
        values = np.array([[feature(block) for block in row] for row in found])
        assert stats.kruskal(*values.T).pvalue > ALPHA
        assert stats.spearmanr(values[:, :-1].ravel(), values[:, 1:].ravel()).pvalue > ALPHA


@pytest.mark.parametrize("chain", [GAUSSIAN["threshold"][0], GAUSSIAN["custom"][0]])
def test_paths_follow_the_mean_and_the_minorant_is_tight(chain):
    x = chain.simulate(500, rng=3)
    noise = np.random.default_rng(3).standard_normal(501)[1:]
    np.testing.assert_allclose(x[1:], chain.mean(x[:-1]) + chain.step_sd * noise, atol=1e-12)
    y = np.linspace(-3, 3, 31)
    for small_set in np.sort(np.random.default_rng(0).uniform(-2, 2, (10, 2))):
        means = chain.mean(np.linspace(*small_set, 20_001))
        least = stats.norm.pdf(y, means[:, None], chain.step_sd).min(axis=0)
        minorant = chain.minorant(small_set).density(y)
        assert np.all(minorant <= least + 1e-12)
        np.testing.assert_allclose(minorant, least, atol=2e-4)


@pytest.mark.parametrize(("chain", "small_set"), GAUSSIAN.values(), ids=GAUSSIAN)
def test_split_tosses_one_plain_coin_for_each_time(chain, small_set):
    x = chain.simulate(70_000, rng=5)
    blocks = chain.split(x, small_set, rng=6)
    visits = blocks.visits[blocks.visits < 70_000]
    for time in visits[np.linspace(0, len(visits) - 1, 60).astype(int)]:
        step = split_step(chain, x, time, small_set, rng=6)
        assert step.chance == pytest.approx(
            step.minorant.density(step.end) / step.density(step.end)
        )
        assert step.regenerates == (time in blocks.regenerations)


@pytest.mark.parametrize(
    ("mean", "recurrence", "beta"),
    [
        (lambda x: x, "null recurrent", 0.5),
        (lambda x: x + 0.3 * x / (1 + x * x), "null recurrent", 0.2),
        (lambda x: max(x, 0.0), "null recurrent", 0.5),
        (lambda x: x - x / (1 + x * x), "positive recurrent", None),
        (lambda x: -0.9 * x, "positive recurrent", None),
        (lambda x: x + x / (1 + x * x), "transient", None),
        (lambda x: x + 0.01, "transient", None),
        (lambda x: x + math.sin(x), "unknown", None),
        (lambda x: x + 0.5 * x / (1 + x * x), "unknown", None),
    ],
)
def test_a_custom_chain_reads_its_class_from_its_drift(mean, recurrence, beta):
    chain = CustomChain(mean)
    assert (chain.recurrence, chain.beta) == (recurrence, beta)


def test_a_mean_that_cannot_be_compiled_gives_the_same_path():
    def half(x):
        return x / 2

    with pytest.warns(UserWarning, match="runs in Python"):
        chain = CustomChain(lambda x: half(x))
    np.testing.assert_allclose(chain.simulate(50, rng=0), AR1(0.5).simulate(50, rng=0))


def test_an_explosive_mean_is_reported():
    with pytest.raises(ValueError, match="not finite at x"):
        CustomChain(lambda x: 2 * x).simulate(5_000, rng=0)


def test_a_finite_chain_moves_by_its_matrix():
    x = FiniteChain(MATRIX).simulate(100_000, rng=0).astype(int)
    counts = np.bincount(4 * x[:-1] + x[1:], minlength=16).reshape(4, 4)
    assert not counts[MATRIX == 0].any()
    for row, chances in zip(counts, MATRIX, strict=True):
        assert stats.chisquare(row[chances > 0], row.sum() * chances[chances > 0]).pvalue > ALPHA


@pytest.mark.parametrize("small_set", [(0, 0), (0, 1), (0.5, 2.5)])
def test_a_finite_chain_splits_on_what_its_rows_share(small_set):
    chain = FiniteChain(MATRIX)
    np.testing.assert_allclose(chain.stationary, np.linalg.matrix_power(MATRIX, 200)[0])
    blocks = chain.split(chain.simulate(100_000, rng=0), small_set, rng=0)
    # Kac's formula.
    assert stats.ttest_1samp(blocks.lengths, 1 / chain.growth(small_set).constant).pvalue > ALPHA
    shared = chain.minorant(small_set)
    starts = np.bincount(blocks.x[blocks.regenerations[:-1] + 1].astype(int), minlength=4)
    expected = len(blocks) * shared / shared.sum()
    assert stats.chisquare(starts[shared > 0], expected[shared > 0]).pvalue > ALPHA


def test_the_invariant_law_matches_closed_forms():
    y = np.linspace(-1, 2, 7)
    for phi in (-0.9, 0.5, 0.99):
        sd = 0.5 / math.sqrt(1 - phi**2)
        law, oracle = AR1(phi, 0.5).invariant((-1, 2)), stats.truncnorm(-1 / sd, 2 / sd, scale=sd)
        np.testing.assert_allclose(law.cdf(y), oracle.cdf(y), atol=1e-7)
        np.testing.assert_allclose(law.pdf(y), oracle.pdf(y), atol=1e-7)
    np.testing.assert_allclose(GaussianWalk().invariant((-1, 2)).pdf(y), 1 / 3, atol=1e-7)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: FiniteChain([[0.5, 0.5]]), "square"),
        (lambda: FiniteChain([[0.5, 0.4], [1, 0]]), "row 0"),
        (lambda: FiniteChain([[1.5, -0.5], [1, 0]]), "negative"),
        (lambda: FiniteChain([[1, 0], [0.5, 0.5]]), "irreducible"),
        (lambda: FiniteChain(MATRIX).simulate(5, start=4), "start"),
        (lambda: FiniteChain(MATRIX).split([0, 3]), "position 1"),
        (lambda: FiniteChain(MATRIX).split([0, 1, 9]), "position 2"),
        (lambda: FiniteChain(MATRIX).split([0, 1], (7, 8)), "none of the states"),
        (lambda: ThresholdWalk(threshold=0), "threshold"),
        (lambda: split_step(AR1(), [0, 1], 1), "time"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_transient_chain_has_no_invariant_law():
    with pytest.raises(DegenerateError, match="transient"):
        DriftWalk(kappa=1).invariant((-1, 1))


@pytest.mark.parametrize("count", [2, 8, 9, 30])
def test_walks_made_together_equal_those_made_in_turn(count):
    chain, rng = DriftWalk(kappa=-0.3), np.random.default_rng(count)
    together = chain._paths(count, 200, 0.5, np.random.default_rng(count))
    np.testing.assert_array_equal(together, [chain._path(200, 0.5, rng) for _ in range(count)])
