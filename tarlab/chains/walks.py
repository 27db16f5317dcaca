"""The Gaussian chains whose mean is slope × x + κx/(1 + x²)."""

import math
from dataclasses import dataclass, field

import numpy as np

from tarlab._core import checks
from tarlab._core.jit import jit
from tarlab._core.types import Floats, Interval, Seed
from tarlab.chains.base import Recurrence
from tarlab.chains.gaussian import GaussianChain
from tarlab.chains.growth import Growth

_ABREAST = 8


@dataclass(frozen=True)
class GaussianWalk(GaussianChain):
    """X_{t+1} = X_t + N(0, `step_sd`²): null recurrent with β = 1/2.

    Examples
    --------
    >>> round(GaussianWalk().minorant((-0.75, 0.75)).mass, 4)
    0.4533
    """

    step_sd: float = 1.0

    def __post_init__(self) -> None:
        vars(self)["step_sd"] = checks.positive("step_sd", self.step_sd)

    @property
    def recurrence(self) -> Recurrence:
        return "null recurrent"

    @property
    def beta(self) -> float:
        return 0.5

    def _mean(self, x: Floats) -> Floats:
        return x

    def _advance(self, paths: Floats, rng: np.random.Generator) -> None:
        _walk(paths, rng, 1.0, 0.0, self.step_sd)

    def _growth(self, small_set: Interval, rng: Seed) -> Growth:
        width = (small_set[1] - small_set[0]) / self.step_sd
        return Growth(width * self.minorant(small_set).mass * math.sqrt(0.5), 0.5)


@dataclass(frozen=True)
class AR1(GaussianChain):
    """X_{t+1} = `phi` X_t + N(0, `step_sd`²), with |`phi`| < 1: positive recurrent."""

    phi: float = 0.5
    step_sd: float = 1.0

    def __post_init__(self) -> None:
        vars(self)["phi"] = checks.between("phi", self.phi, -1, 1, "; for 1 use GaussianWalk")
        vars(self)["step_sd"] = checks.positive("step_sd", self.step_sd)

    @property
    def recurrence(self) -> Recurrence:
        return "positive recurrent"

    def _mean(self, x: Floats) -> Floats:
        return self.phi * x

    def _advance(self, paths: Floats, rng: np.random.Generator) -> None:
        _walk(paths, rng, self.phi, 0.0, self.step_sd)

    def _growth(self, small_set: Interval, rng: Seed) -> Growth:
        scale = self.step_sd * math.sqrt(2 / (1 - self.phi**2))
        share = (math.erf(small_set[1] / scale) - math.erf(small_set[0] / scale)) / 2
        return Growth(share * self.minorant(small_set).mass, 1.0)


@dataclass(frozen=True, init=False)
class DriftWalk(GaussianChain):
    """X_{t+1} = X_t + κX_t/(1 + X_t²) + N(0, 1). Give either `beta` or `kappa` = 1/2 − β.

    The chain is β-null recurrent for |κ| < 1/2, positive recurrent for κ < −1/2 and transient for
    κ > 1/2. At κ = ±1/2 it is null recurrent with no β. Convergence is slow near those ends.

    Examples
    --------
    >>> DriftWalk(beta=0.75).kappa, DriftWalk(kappa=1).recurrence
    (-0.25, 'transient')
    """

    kappa: float
    step_sd: float = field(default=1.0, repr=False)

    def __init__(self, beta: float | None = None, *, kappa: float | None = None) -> None:
        if (beta is None) == (kappa is None):
            raise TypeError("give DriftWalk either beta or kappa")
        if beta is not None:
            why = "; use kappa for a positive recurrent or transient chain"
            kappa = round(0.5 - checks.between("beta", beta, 0, 1, why), 15)
        vars(self)["kappa"] = checks.number("kappa", kappa)

    @property
    def recurrence(self) -> Recurrence:
        if abs(self.kappa) <= 0.5:
            return "null recurrent"
        return "transient" if self.kappa > 0 else "positive recurrent"

    @property
    def beta(self) -> float | None:
        return self.tail_index if abs(self.kappa) < 0.5 else None

    @property
    def tail_index(self) -> float:
        return round(0.5 - self.kappa, 15)

    def _mean(self, x: Floats) -> Floats:
        return x + self.kappa * x / (1 + x * x)

    def _advance(self, paths: Floats, rng: np.random.Generator) -> None:
        _walk(paths, rng, 1.0, self.kappa, self.step_sd)

    def _turning_points(self) -> list[float]:
        # m′(x) = 0 is a quadratic in x², with a positive root only for κ < −1 or κ ≥ 8.
        discriminant = self.kappa * (self.kappa - 8)
        if discriminant < 0:
            return []
        squares = [(self.kappa - 2 + sign * math.sqrt(discriminant)) / 2 for sign in (-1, 1)]
        return [sign * math.sqrt(square) for square in squares if square > 0 for sign in (-1, 1)]


@jit
def _walk(
    paths: Floats, rng: np.random.Generator, slope: float, kappa: float, step_sd: float
) -> None:
    if kappa and len(paths) > 1:
        for first in range(0, len(paths), _ABREAST):
            _walk_abreast(paths[first : first + _ABREAST], rng, slope, kappa, step_sd)
        return
    for row in range(len(paths)):
        x, _ = paths[row, 0], rng.standard_normal()
        for t in range(1, paths.shape[1]):
            x = paths[row, t] = _step(x, step_sd * rng.standard_normal(), slope, kappa)


@jit
def _walk_abreast(
    paths: Floats, rng: np.random.Generator, slope: float, kappa: float, step_sd: float
) -> None:
    """The same paths in half the time: one path waits for each division, but several overlap."""
    for path in paths:
        rng.standard_normal()
        for t in range(1, len(path)):
            path[t] = step_sd * rng.standard_normal()
    for t in range(1, paths.shape[1]):
        for row in range(len(paths)):
            paths[row, t] = _step(paths[row, t - 1], paths[row, t], slope, kappa)


@jit
def _step(x: float, noise: float, slope: float, kappa: float) -> float:
    moved = slope * x + noise
    return moved + kappa * x / (1 + x * x) if kappa else moved
