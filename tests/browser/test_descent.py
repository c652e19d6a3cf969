"""The playback's buttons, the landscape's star and the ring on Classes, in Chromium."""

import re

import pytest


def step_shown(student):
    return int(re.search(r"\d+", student.main.locator(".chart-player output").inner_text())[0])


def test_the_arrows_move_one_step_in_a_long_run(visit):
    student = visit("gradient?v=2&steps=10000&alpha=50")
    assert step_shown(student.click("Step back")) == 9999
    # More presses than there are frames to hand, before the server can answer.
    student.main.get_by_role("button", name="Step back").evaluate(
        "(button) => { for (let i = 0; i < 9; i++) button.click(); }"
    )
    assert step_shown(student.settle()) == 9990
    assert step_shown(student.click("Step forward")) == 9991
    assert student.control("step").locator("input").input_value() == "9991"


def test_a_click_on_the_star_goes_to_the_lowest_point(visit):
    student = visit("cost?v=2&data=penguins&cost_tab=landscape")
    plot = student.plot("contour")
    (x,), (y,) = student.trace(plot, 1)
    lowest_drawn = plot.evaluate(
        "(plot) => Math.min(...plot.data[0].customdata.flatMap((r) => [...r]))"
    )
    student.tap(plot, x + 0.03, y)
    assert float(student.metric("Cost J")) <= lowest_drawn
    assert student.trace(plot, -1) == [[pytest.approx(x)], [pytest.approx(y)]]


def test_a_click_moves_the_ring_on_both_charts(visit):
    student = visit("classes?v=2&classes_data=triangle")
    student.tap(student.plot("classes1"), 2.5, -2.5)
    (x,), (y,) = student.trace(student.plot("classes0"), -1)
    assert (x, y) == pytest.approx((2.5, -2.5), abs=0.05)
