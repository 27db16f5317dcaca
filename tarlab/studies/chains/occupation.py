"""Theorem 2.1: the number of blocks against the visits, and against u(n)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tarlab._core import checks, data
from tarlab._core.result import result
from tarlab._core.types import Floats, Indices, Interval, Seed
from tarlab.chains import Chain, FiniteChain, GaussianChain, Growth
from tarlab.chains.base import SMALL_SET
from tarlab.chains.counting import count_blocks
from tarlab.chains.kanter import mittag_leffler_curves
from tarlab.studies.base import Study
from tarlab.studies.chains.settings import SIZES, check_chain
from tarlab.studies.grid import increasing
from tarlab.studies.runner import replicate
from tarlab.studies.summaries import kolmogorov, quantiles
from tarlab.studies.tally import Tally


@dataclass(frozen=True)
class Counting:
    """The experiment: split a path from 0, and count blocks and visits at each of `times`."""

    chain: Chain
    times: Indices
    small_set: Interval = SMALL_SET

    def __call__(self, count: int, rng: np.random.Generator) -> dict[str, Indices]:
        blocks, visits = count_blocks(self.chain, count, self.times, self.small_set, rng)
        return {"blocks": blocks, "visits": visits, "final": blocks[:, -1]}


@result
class BlocksPerVisit(Study):
    """T(n)/T_n(C), a row of `ratios` for each path. It is NaN until the path visits C."""

    sizes: Indices
    ratios: Floats
    limit: float

    def columns(self) -> dict[str, Any]:
        low, median, high = quantiles(self.ratios, (0.1, 0.5, 0.9))
        empty = np.isnan(self.ratios).sum(axis=0)
        return {"n": self.sizes, "10%": low, "median": median, "90%": high, "no visit": empty}

    def summary(self) -> dict[str, str]:
        table = self.columns()
        rows = {"paths": f"{len(self.ratios):,}", "limit": f"{self.limit:.4f}"}
        for n, low, median, high, empty in zip(*table.values(), strict=True):
            missed = f"; {empty:,} paths with no visit" if empty else ""
            rows[f"n = {n:,}"] = f"{median:.4f}, 80% within [{low:.3f}, {high:.3f}]{missed}"
        return rows


@result
class Occupation(Study):
    """The law of T(n) over many paths of `chain`.

    Attributes
    ----------
    times, counts
        T(t) at those times, a row for each of the first paths.
    final
        T(n) for each path.
    growth
        u(n), or None if the chain has none. Where its constant is unknown it is estimated by
        matching the mean of T(n), so only the shape of the law is on trial.
    """

    chain: Chain
    times: Indices
    counts: Floats
    final: Floats
    growth: Growth | None

    @classmethod
    def of(cls, counting: Counting, tally: Tally, exact: Growth | None) -> "Occupation":
        chain, exponent, growth = counting.chain, counting.chain.growth_exponent, exact
        if exact is None and exponent and tally.mean("final"):
            unit = math.gamma(1 + exponent) / int(counting.times[-1]) ** exponent
            error = unit * tally.standard_error("final")
            growth = Growth(unit * tally.mean("final"), exponent, error)
        return cls(chain, counting.times, tally.sample("blocks"), tally.sample("final"), growth)

    @property
    def scaled(self) -> Floats:
        """T(n)/u(n) for each path, or T(n) itself if there is no u(n)."""
        return self.final / (self.growth(self.times[-1]) if self.growth else 1)

    @property
    def beta(self) -> float | None:
        """The index of the Mittag-Leffler limit, if there is one."""
        return self.chain.beta if self.growth else None

    def density(self, x: ArrayLike) -> Floats:
        """That of the limit. NaN where the limit is a point, or there is none."""
        at = data.column("x", x)
        if self.beta is None:
            return np.full(len(at), np.nan)
        return mittag_leffler_curves(np.abs(at), self.beta).pdf * (at >= 0)

    @property
    def distance(self) -> float:
        """Kolmogorov's distance to the Mittag-Leffler law. NaN if that is not the limit."""
        if self.beta is None:
            return math.nan
        values, counts = np.unique(self.scaled, return_counts=True)
        return kolmogorov(mittag_leffler_curves(values, self.beta).cdf.repeat(counts))

    def columns(self) -> dict[str, Any]:
        orders = np.arange(1, 5)
        powers = self.scaled[:, None] ** orders
        exponent = self.growth.exponent if self.growth else math.nan
        return {
            "moment": orders,
            "simulated": powers.mean(axis=0),
            "standard error": powers.std(axis=0) / math.sqrt(max(len(powers) - 1, 1)),
            "limit": np.array([math.factorial(m) / math.gamma(1 + m * exponent) for m in orders]),
        }

    def summary(self) -> dict[str, str]:
        rows = {"paths": f"{len(self.final):,}, {self.chain.recurrence}"}
        rows["mean T(n)"] = f"{self.final.mean():,.1f}"
        if self.growth:
            table = self.columns()
            rows["u(n)"] = (
                f"{self.growth(self.times[-1]):,.1f}" + ", estimated" * self.growth.estimated
            )
            rows["mean of (T/u)²"] = f"{table['simulated'][1]:.3f}, limit {table['limit'][1]:.3f}"
        if self.beta:
            rows["Kolmogorov distance"] = f"{self.distance:.3f}"
        return rows


def even_times(n: int) -> Indices:
    """Times at which to follow T(t), closer together near 0 where it rises fastest."""
    return np.array(sorted({round(n * (step / 40) ** 1.5) for step in range(41)}), np.int64)


def blocks_per_visit(
    chain: Chain,
    sizes: Sequence[int] = SIZES,
    *,
    small_set: Interval = SMALL_SET,
    replications: int = 200,
    rng: Seed = None,
    n_jobs: int = -1,
    progress: bool | None = None,
) -> BlocksPerVisit:
    """Theorem 2.1, part 2: along each path, T(n)/T_n(C) settles at the minorant's mass."""
    check_chain(chain)
    counting = Counting(chain, increasing("sizes", sizes), small_set)
    limit = 1.0
    if isinstance(chain, GaussianChain):
        limit = chain.minorant(small_set).mass
    elif isinstance(chain, FiniteChain):
        limit = float(chain.minorant(small_set).sum())
    steps = counting.times[-1] + 500
    tally = replicate(
        counting, replications, steps=steps, rng=rng, n_jobs=n_jobs, progress=progress
    )
    visits = tally.sample("visits")
    ratios = tally.sample("blocks") / np.where(visits > 0, visits, np.nan)
    return BlocksPerVisit(counting.times, ratios, limit)


def occupation(
    chain: Chain,
    n: int = 20_000,
    *,
    small_set: Interval = SMALL_SET,
    replications: int = 2_000,
    rng: Seed = None,
    n_jobs: int = -1,
    progress: bool | None = None,
) -> Occupation:
    """Theorem 2.1, part 3: T(n)/u(n) tends to Mittag-Leffler, or to 1 under positive recurrence.

    Examples
    --------
    >>> from tarlab.chains import GaussianWalk
    >>> occupation(GaussianWalk(), 5_000, replications=500, rng=0).distance < 0.1
    True
    """
    check_chain(chain)
    counting = Counting(chain, even_times(n := checks.size("n", n)), small_set)
    try:
        growth = chain.growth(small_set, rng=0)
        exact = growth if growth.constant and not growth.estimated else None
    except checks.DegenerateError:
        exact = None
    steps = n + 500
    tally = replicate(
        counting, replications, steps=steps, rng=rng, n_jobs=n_jobs, progress=progress
    )
    return Occupation.of(counting, tally, exact)
