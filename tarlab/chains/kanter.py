"""The Mittag-Leffler law's density and distribution function, without scipy.stats.

By Kanter's representation of the stable law, M = E^(1 − β)/B(U), with E exponential, U uniform on
(0, π) and B(u) = sin(βu)^β sin((1 − β)u)^(1 − β)/sin u. So M is a mixture of Weibull laws.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from tarlab._core.types import Floats

# The quadrature needs 1/(1 − β) nodes, as the law closes in on the point 1.
LARGEST_BETA = 0.9999
SERIES_BELOW, SERIES_TERMS = 0.25, 30


class Curves(NamedTuple):
    pdf: Floats
    cdf: Floats
    sf: Floats


def log_scale(angle: Floats, beta: Any) -> Floats:
    """ln B(`angle`)."""
    sines = np.log(np.sin([beta * angle, (1 - beta) * angle, angle]))
    return beta * sines[0] + (1 - beta) * sines[1] - sines[2]


def mittag_leffler_curves(x: Floats, beta: float) -> Curves:
    """The law at a row of finite, non-negative `x`."""
    curves = np.empty((3, len(x)))
    rows = 2**15 // len(_nodes(beta)[0]) + 1
    for first in range(0, len(x), rows):
        at, part = x[first : first + rows], curves[:, first : first + rows]
        small = at < SERIES_BELOW
        part[:, small] = _series(at[small], beta)
        part[:, ~small] = _mixture(at[~small], beta)
    return Curves(*curves)


def _series(x: Floats, beta: float) -> Curves:
    pdf, cdf_over_x = _coefficients(beta) @ np.vander(x, SERIES_TERMS - 1, increasing=True).T
    cdf = x * cdf_over_x
    return Curves(pdf, cdf, 1 - cdf)


def _mixture(x: Floats, beta: float) -> Curves:
    weights, scales = _nodes(beta)
    hazards = np.exp(np.minimum((np.log(x[:, None]) + scales) / (1 - beta), 7))
    survivals = np.exp(-hazards)
    sf, pdf = survivals @ weights, (hazards * survivals) @ weights
    return Curves(pdf / ((1 - beta) * x), 1 - sf, sf)


# A root search and a widget's frame each come back to one β several times.
@lru_cache(maxsize=1)
def _coefficients(beta: float) -> Floats:
    terms = [
        (-1) ** (k + 1) * math.gamma(k * beta) * math.sin(math.pi * k * beta) / math.factorial(k)
        for k in range(1, SERIES_TERMS)
    ]
    return np.array([terms * np.arange(1, SERIES_TERMS), terms]) / math.pi


@lru_cache(maxsize=1)
def _nodes(beta: float) -> tuple[Floats, Floats]:
    """The weight and ln B(u) at each."""
    # With u = π tanh t the integrand is even and analytic, so the midpoint rule converges fast.
    step = min((1 - beta) / 6, 0.03)
    t = np.arange(step / 2, 5 - math.log(beta) / 2, step)
    return step / np.cosh(t) ** 2, log_scale(math.pi * np.tanh(t), beta)
