import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import tarlab as tl

LYNX = np.log10(tl.datasets.lynx())


def test_innovations_whiten_only_under_the_right_filter():
    lab = tl.widgets.KalmanFilter(n=10_000, filter_a=0.9)
    assert np.abs(lab.result.autocorrelations).max() < 4 / 100
    assert lab.result.coverage == pytest.approx(0.9545, abs=0.015)
    lab.set(filter_a=0.5, filter_theta=2.5)
    assert lab.result.autocorrelations[0] > 0.2
    x = lab.result.trajectory.x[:-1]
    np.testing.assert_array_equal(lab.result.misplaced, np.flatnonzero((x >= 1.5) & (x < 2.5)))


def test_the_race_fills_in_and_draws_its_study():
    lab = tl.widgets.EstimatorRace(n=900, series=700)
    assert len(list(lab.compute())) > 2
    study = lab.result.study
    assert (study.replications, study.sizes[-1]) == (700, 900)
    np.testing.assert_array_equal(lab.engine.view.rate.errors["mle"].get_ydata(), study.rmse("mle"))


def test_the_slider_follows_the_best_threshold_and_can_move_to_the_one_chosen_before():
    lab = tl.widgets.ThresholdExplorer(threshold=3.0)
    slider = lab.live.dashboard.inputs["threshold"]
    lab.best = True
    for lab.delay in (3, 2):
        assert slider.value == round(lab.result.fit.threshold, 2) != 3.0
    assert lab.best
    slider.value = 3.0
    assert not lab.best
    assert lab.result.fit.step[0] < 3.0 <= lab.result.fit.step[1]


def test_moving_the_threshold_takes_over_from_the_best():
    lab = tl.widgets.ThresholdExplorer()
    assert lab.result.fit.rss == tl.fit_tar(LYNX, 2, 2).rss
    lab.threshold = 3
    assert not lab.best
    assert lab.result.fit.rss == tl.fit_tar(LYNX, 2, 2, threshold=3).rss
    lab.grab("profile", 3, 0)(9, 0)
    assert (lab.result.fit.upper.n, lab.result.cut_short) == (17, True)
    lab.best = True
    assert lab.result.fit.upper.n == 34


def test_the_explorer_takes_a_users_series():
    changes = tl.datasets.us_macro()["unemp"].diff().rename("$ <b> $")
    lab = tl.widgets.ThresholdExplorer(changes, delay=1)
    assert lab.result.fit.rss == tl.fit_tar(changes, 2).rss
    assert lab.result.times[-1] == pytest.approx(2009.5, abs=0.01)
    assert lab.figure.axes[0].get_ylabel() == "$ <b> $"
    short = tl.widgets.ThresholdExplorer(LYNX.tolist()[:20], order=12)
    assert "need at least" in short.live.screen.caption["note"]
    with pytest.raises(ValueError, match="oldest first"):
        tl.widgets.ThresholdExplorer(LYNX[::-1])


def drawn(result):
    figure = Figure()
    ax = figure.add_subplot()
    assert result.plot(ax) is ax
    figure.draw_without_rendering()
    return [np.asarray(line.get_ydata()) for each in figure.axes for line in each.lines]


def shows(result, values):
    return any(np.array_equal(line[-len(values) :], values) for line in drawn(result))


@pytest.mark.parametrize(
    "index",
    [
        None,
        LYNX.index,
        pd.date_range("2000", periods=114, freq="B", tz="UTC"),
        pd.period_range("2000", periods=114, freq="M"),
        [f"row {i}" for i in range(114)],
    ],
)
def test_a_fit_and_its_forecast_plot_under_any_index(index):
    fit = tl.fit_tar(LYNX.to_numpy() if index is None else LYNX.set_axis(index), 2, 2)
    forecast = fit.forecast(6, rng=0)
    assert shows(fit, fit.fitted)
    assert shows(forecast, forecast.median)


def test_the_other_results_plot_their_numbers():
    fit = tl.fit_tar(LYNX, [1, 2, 3], [1, 2])
    test = fit.linearity_test(99, rng=0)
    assert test.plot(Figure().add_subplot()).lines[0].get_xdata()[0] == test.statistic
    assert shows(fit.selection, fit.selection.scores[:, 1])
    assert shows(fit.skeleton(), fit.skeleton().path[-40:])
    race = tl.studies.estimator_convergence(replications=50, rng=0)
    assert shows(race, race.distance("mle"))
    efficiency = tl.studies.estimator_efficiency(replications=50, rng=0)
    assert shows(efficiency, efficiency.efficiency)
    visits = tl.studies.poisson_visits(replications=50, rng=0)
    assert shows(visits, visits.poisson)
    cost = tl.studies.ignoring_color(replications=3, rng=0)
    assert shows(cost, cost.rmse("white"))
