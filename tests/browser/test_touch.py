"""Charts that change in place, and that answer clicks and drags with the right numbers."""

import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from logreg_app.datasets import synthetic
from logreg_app.settings import links
from tests.browser.driver import serve
from tests.logreg.oracles import probabilities, textbook_newton, with_ones

X, Y = synthetic.make("clouds")


@pytest.fixture(scope="module", params=["", "/teach/logreg"], ids=["root", "base path"])
def base(request):
    with serve(f"--server.baseUrlPath={request.param}") as server:
        yield server.url + request.param


def settings(visitor):
    return links.read(dict(parse_qsl(urlsplit(visitor.page.url).query))).settings


def theta(visitor):
    """For a page opened with theta_from=zero."""
    return np.array([dict(settings(visitor).theta).get(entry, 0) for entry in range(3)])


def cost(theta, X=X, y=Y):
    z = with_ones(X) @ theta
    return pytest.approx(np.mean(np.logaddexp(0, z) - y * z), abs=1e-6)


def test_a_chart_changes_in_place_and_keeps_its_zoom(visit, base):
    student = visit("hypothesis?hypothesis_tab=features", base=base)
    plot = student.plot("boundary")
    student.drag(plot, (-2.5, 2), (-0.6, -2))
    zoom = "(plot) => [...plot._fullLayout.xaxis.range]"
    assert plot.evaluate(zoom) == pytest.approx([-2.5, -0.6], abs=0.05)
    plot.evaluate(
        """(plot) => {
            const watch = (window.watched = {frames: 0, faults: 0});
            (function look() {
                watch.frames++;
                watch.faults += !(plot.isConnected && plot.querySelector(".point, .js-line"));
                requestAnimationFrame(look);
            })();
        }"""
    )
    lines = {str(student.nudge("theta1").trace(plot, "boundary")) for _ in range(10)}
    watched = student.page.evaluate("watched")
    assert (len(lines), watched["faults"]) == (10, 0)
    assert watched["frames"] > 10
    assert plot.evaluate(zoom) == pytest.approx([-2.5, -0.6], abs=0.05)


def test_a_chart_follows_the_window_and_the_theme(visit):
    student = visit(color_scheme="light")
    look = "(plot) => [plot._fullLayout.width, plot._fullLayout.font.color]"
    width, ink = student.plot("fit").evaluate(look)
    student.page.set_viewport_size({"width": 1100, "height": 768})
    student.page.emulate_media(color_scheme="dark")
    new_width, new_ink = student.settle().plot("fit").evaluate(look)
    assert new_width < width - 100
    assert (ink, new_ink) == ("#22242e", "#e8e9f0")


def test_a_click_on_the_contour_sets_theta(visit, base):
    student = visit("cost?cost_tab=landscape&theta_from=zero", base=base)
    student.tap(student.plot("contour"), 3, 0.5)
    assert theta(student) == pytest.approx([0, 3, 0.5], abs=0.03)
    assert float(student.metric("Cost J")) == cost(theta(student))


def test_the_boundary_can_be_shifted_and_turned(visit, base):
    student = visit("hypothesis?hypothesis_tab=features&theta_from=zero&theta=1_2", base=base)
    plot = student.plot("boundary")
    student.drag(plot, (0, 0.3), (1, 0.3))
    assert theta(student) == pytest.approx([-2, 2, 0], abs=0.05)
    assert float(student.metric("Cost J")) == cost(theta(student))
    first, second = zip(*student.trace(plot, "handles"), strict=True)
    student.drag(plot, first, (-1, first[1]))
    on_the_line = with_ones([(-1, first[1]), second]) @ theta(student)
    assert on_the_line == pytest.approx([0, 0], abs=0.05)
    assert float(student.metric("Cost J")) == cost(theta(student))


def test_changes_that_overtake_each_other_keep_the_chart(visit):
    student = visit("hypothesis?hypothesis_tab=features&theta_from=zero&theta=1_2")
    plot = student.plot("boundary")
    element = plot.element_handle()
    for turn in range(12):
        x, y = (values[0] for values in student.trace(plot, "handles"))
        student.drag(plot, (x, y), (1.5 * (-1) ** turn, y))
    assert element.evaluate("(plot) => plot.isConnected")


def test_a_point_can_be_followed_added_and_removed(visit, base):
    student = visit("hypothesis?hypothesis_tab=features&theta_from=best", base=base)
    plot, row = student.plot("boundary"), X[:, 1].argmin()
    best = textbook_newton(X, Y)[0]
    student.tap(plot, *X[row])
    assert rf"\mathbf{{{probabilities(with_ones(X) @ best)[row]:.4f}}}" in student.formulas()

    student.click("Add ●", "radio").tap(plot, 3, 2.5)
    ((*added, label),) = settings(student).edits
    assert (added, label) == (pytest.approx([3, 2.5], abs=0.03), 0)
    more = np.vstack([X, added]), np.append(Y, 0)
    assert float(student.metric("Cost J")) == cost(textbook_newton(*more)[0], *more)
    assert float(student.click("Undo").metric("Cost J")) == cost(best)

    student.click("Remove", "radio").tap(plot, *X[row])
    fewer = np.delete(X, row, axis=0), np.delete(Y, row)
    assert float(student.metric("Cost J")) == cost(textbook_newton(*fewer)[0], *fewer)


def test_a_descent_plays_from_a_clicked_start_without_the_server(visit, base):
    student = visit("gradient?steps=100", base=base)
    student.tap(student.plot("descent", 1), 0.5, -1)
    start = dict(settings(student).start)
    assert start == pytest.approx({1: 0.5, 2: -1}, abs=0.06)
    scaled = (X - X.mean(axis=0)) / X.std(axis=0)
    path = [np.array([0, start[1], start[2]])]
    for _ in range(100):
        errors = probabilities(with_ones(scaled) @ path[-1]) - Y
        path.append(path[-1] - 2 * errors @ with_ones(scaled) / len(Y))

    def check_frame():
        caption = student.main.locator(".chart-player output").inner_text()
        step, shown = map(float, re.findall(r"\d[\d.]*", caption))
        now = path[int(step)]
        assert shown == cost(now, scaled)
        boundary, dot, curve = (student.trace(student.plot("descent", i), -1) for i in range(3))
        ends = (np.transpose(boundary) - X.mean(axis=0)) / X.std(axis=0)
        assert with_ones(ends) @ now == pytest.approx([0, 0], abs=1e-6)
        assert np.ravel([dot, curve]) == pytest.approx([*now[1:], step, shown], abs=1e-6)
        assert student.control("step").locator("input").input_value() == f"{step:.0f}"
        return step

    student.sent.clear()
    student.main.get_by_role("button", name="Play").click()
    student.page.wait_for_function(
        """() => {
            const [play, , , scrubber] = document.querySelector(".chart-player").children;
            return scrubber.value >= 10 && !play.click();
        }"""
    )
    student.settle()
    assert len(student.sent) <= 2  # the pause, and the new address
    paused = check_frame()
    assert 10 <= paused < 100
    student.click("Step back")
    assert check_frame() == paused - 1
    student.main.locator(".chart-player input").press("Home")
    student.settle()
    assert check_frame() == 0
