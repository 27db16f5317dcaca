"""Chains with Gaussian steps, and the minorization that splits them."""

import math
from abc import abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tarlab._core import checks, data
from tarlab._core.random import generator
from tarlab._core.types import Floats, Indices, Interval, Seed
from tarlab.chains.base import SMALL_SET, Chain
from tarlab.chains.coins import tossed
from tarlab.chains.growth import Growth
from tarlab.chains.invariant import InvariantLaw, gaussian_invariant

PILOT_PATHS, PILOT_STEPS = 128, 2_000


class Minorant(NamedTuple):
    """g(y) = φ((|y − center| + spread)/sd)/sd: the least transition density from a small set.

    It is the paper's s(x) ν(dy) in (5), for means that range over `center` ± `spread`.
    """

    center: float
    spread: float
    sd: float

    @property
    def mass(self) -> float:
        """∫g = 2Φ(−spread/sd), the probability that a visit regenerates."""
        return math.erfc(self.spread / self.sd / math.sqrt(2))

    def density(self, y: ArrayLike) -> Any:
        """g(y). Divided by `mass` it is ν, the law of each block's first value."""
        peak = 1 / (self.sd * math.sqrt(2 * math.pi))
        return data.plain(peak * np.exp(-0.5 * self._distance(data.points("y", y)) ** 2))

    def chance(self, mean: Floats, y: Floats) -> Floats:
        """g(y)/p(x, y): the chance that a step with this `mean` which lands at `y` regenerated."""
        return np.exp(self.log_chance(mean, y))

    def log_chance(self, mean: Floats, y: Floats) -> Floats:
        step, distance = y - mean, np.abs(y - self.center) + self.spread
        return (step * step - distance * distance) * (0.5 / self.sd**2)

    def _distance(self, y: Floats) -> Floats:
        return (np.abs(y - self.center) + self.spread) / self.sd


class GaussianChain(Chain):
    """X_{t+1} = m(X_t) + N(0, `step_sd`²). Every bounded interval is a small set."""

    step_sd: float

    def mean(self, x: ArrayLike) -> Any:
        """m(x), the mean of the next value."""
        return data.plain(self._mean(data.points("x", x)))

    def minorant(self, small_set: Interval = SMALL_SET) -> Minorant:
        """The largest function below every transition density from `small_set`."""
        least, most = self._mean_range(*checks.interval("small_set", small_set, or_point=True))
        return Minorant((least + most) / 2, (most - least) / 2, self.step_sd)

    def invariant(self, window: Interval) -> InvariantLaw:
        """F in (8), the long-run law of the visits to `window`. It is computed, not simulated."""
        window = checks.interval("window", window)
        if self.recurrence == "transient":
            raise checks.DegenerateError(
                "The chain is transient: it pays the window only finitely many visits."
            )
        return gaussian_invariant(self._mean, self.step_sd, self._turning_points(), window)

    @abstractmethod
    def _mean(self, x: Floats) -> Floats: ...

    @abstractmethod
    def _advance(self, paths: Floats, rng: np.random.Generator) -> None:
        """Continue each row from its first value.

        Drawing as it goes lets a kernel overlap a step's arithmetic with the next draw. It spends a
        variate on the start too, so a row uses the stream as `rng.standard_normal` would.
        """

    def _mean_range(self, low: float, high: float) -> Interval:
        turns = [point for point in self._turning_points() if low < point < high]
        means = self._mean(np.array([low, high, *turns]))
        return float(means.min()), float(means.max())

    def _turning_points(self) -> list[float]:
        """Where m has its local extremes, and both sides of each jump."""
        return []

    def _path(self, n: int, start: float, rng: np.random.Generator) -> Floats:
        return self._paths(1, n, start, rng)[0]

    def _paths(self, count: int, n: int, start: float, rng: np.random.Generator) -> Floats:
        paths = np.empty((count, n + 1))
        paths[:, 0] = start
        self._advance(paths, rng)
        return paths

    def _regenerations(
        self, path: Floats, visits: Indices, small_set: Interval, rng: np.random.Generator
    ) -> Indices:
        minorant = self.minorant(small_set)

        def log_chance(start: Floats, end: Floats) -> Floats:
            return minorant.log_chance(self._mean(start), end)

        return tossed(path, visits, log_chance, minorant.mass, rng)

    def _growth(self, small_set: Interval, rng: Seed) -> Growth:
        """Estimate the constant by matching E T(n) = u(n)/Γ(1 + β) on pilot paths."""
        exponent = self.growth_exponent
        if self.recurrence == "transient":
            raise checks.DegenerateError(
                "The chain is transient: it leaves the small set for good, so T(n) stops growing "
                "and there is no u(n)."
            )
        if self.recurrence == "unknown":
            raise checks.DegenerateError("The chain's recurrence is unknown, and so is u(n).")
        if exponent is None:
            raise checks.DegenerateError(
                "The chain is null recurrent with no β between 0 and 1, so u(n) is not a power."
            )
        low, high = small_set
        paths = self._paths(PILOT_PATHS, PILOT_STEPS, (low + high) / 2, generator(rng))
        visits = np.count_nonzero((paths >= low) & (paths <= high), axis=1)
        unit = self.minorant(small_set).mass * math.gamma(1 + exponent) / PILOT_STEPS**exponent
        error = visits.std(ddof=1) / math.sqrt(PILOT_PATHS)
        return Growth(float(unit * visits.mean()), exponent, float(unit * error))
