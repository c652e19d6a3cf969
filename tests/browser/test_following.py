"""What a page shows while a control is held is what Python draws after its release."""

import numpy as np
import pytest

from tests.browser.hand import hold, seen, slider

TALL = {"viewport": {"width": 1366, "height": 1700}}  # a chart out of sight is not redrawn
FEATURES = "hypothesis?v=2&hypothesis_tab=features"
# A page, a slider, how far along to take it, and the charts and passages that must wait.
DRAGS = [
    ("hypothesis?v=2", "hours", 1, []),
    ("hypothesis?v=2&hypothesis_tab=sigmoid&language=zh", "slope-zh", 0.2, []),
    (FEATURES, "theta1", 0.1, []),
    (FEATURES + "&data=penguins", "theta0", 0.55, []),
    (FEATURES, "threshold", 0.9, []),
    ("?v=2", "threshold", 0.2, []),
    ("odds?v=2", "chance", 0.3, []),
    ("odds?v=2&odds_tab=scales", "hours", 0.9, []),
    ("cost?v=2&cost_tab=logs", "included", 0.9, []),
    ("cost?v=2&cost_tab=row", "h", 0.1, []),
    ("cost?v=2&cost_tab=total&lam=1", "theta0", 0.9, []),
    ("cost?v=2&cost_tab=landscape", "theta1", 0.8, []),
    ("cost?v=2&cost_tab=landscape", "theta0", 0.8, ["chart-contour"]),
    ("cost?v=2&cost_tab=squared", "rival_start", 0.2, []),
    ("gradient?v=2", "alpha", 0.3, ["live-from-step"]),
    ("gradient?v=2&step=5", "alpha", 0.9, ["live-from-step"]),
    ("gradient?v=2&step=200", "steps", 0.3, ["live-from-step"]),
    ("gradient?v=2&gradient_tab=rates", "alpha", 0.3, []),
    ("gradient?v=2&gradient_tab=race&language=zh", "alpha-zh", 0.4, []),
    ("classes?v=2", "classes_lam", 0.8, []),
    ("classes?v=2&classes_data=row", "classes_noise", 0.9, []),
    ("results?v=2&results_tab=quality", "threshold", 0.85, ["live-fit-status"]),
    ("predict?v=2", "threshold", 0.95, []),
    ("decisions?v=2&decisions_tab=roc", "threshold", 0.8, []),
    ("decisions?v=2&decisions_tab=rare", "ill", 0.5, []),
    ("regularization?v=2&degree=4", "lam", 0.7, ["live-verdict"]),
    ("regularization?v=2&lam=1", "degree", 0.6, ["chart-held-out", "live-verdict"]),
    ("summary?v=2&summary_tab=check", "nudge", 0.9, ["live-findings"]),
]


def arrived(visitor):
    visitor.page.locator("[data-following]").first.wait_for()
    return seen(visitor.settle())


def released(visitor):
    visitor.page.wait_for_function("!document.querySelector('[data-held], [data-copy]')")
    return seen(visitor.settle())


def check_same(held, after, waiting=()):
    assert sorted(after.keys() - held.keys()) == list(waiting)
    for key, part in held.items():
        assert (part["words"], part["height"]) == (after[key]["words"], after[key]["height"])
        assert part["marks"] == pytest.approx(after[key]["marks"], abs=2)  # pixels, or shades


@pytest.mark.parametrize(("path", "key", "share", "waiting"), DRAGS)
def test_a_held_slider_shows_what_its_release_does(visit, path, key, share, waiting):
    student = visit(path, **TALL)
    before, address = seen(student), student.page.url
    hold(student, key, share)
    held = arrived(student)
    assert student.page.url == address
    assert any(held[key] != before[key] for key in held)
    student.page.mouse.up()
    check_same(held, released(student), waiting)
    # A new page has drawn everything from scratch, with none of the shortcuts.
    check_same(held, seen(student.open(student.page.url)), waiting)


def test_frames_at_hand_need_no_server_and_a_return_changes_nothing(visit):
    student = visit("odds?v=2&odds_tab=scales")
    before, (thumb, place) = seen(student), slider(student, "hours")
    hold(student, "hours", 1)
    arrived(student)
    for share in np.arange(1, 12, 2) / 12:  # between the places below, whose frames come ahead
        student.page.mouse.move(*place(share))
        student.settle()
    student.sent.clear()
    sums = set()
    for share in np.linspace(0, 1, 7):
        student.page.mouse.move(*place(share))
        sums.add(seen(student.settle())["live-scales"]["words"])
    student.page.mouse.move(*thumb)
    student.page.mouse.up()
    check_same(before, released(student))
    assert (len(sums), student.sent) == (7, [])


def test_one_slider_after_another_uses_no_outdated_frame(visit):
    student = visit("hypothesis?v=2&hypothesis_tab=sigmoid", **TALL)
    for key, share in [("hours", 0.3), ("slope", 0.9), ("hours", 0.35)]:
        student.page.mouse.up()
        hold(student, key, share)
        held = arrived(student)
    student.page.mouse.up()
    check_same(held, released(student))


def test_a_finger_is_followed(visit):
    student = visit("odds?v=2", has_touch=True, viewport={"width": 390, "height": 1700})
    thumb, place = slider(student, "chance")
    screen = student.page.context.new_cdp_session(student.page)

    def touch(kind, *places):
        points = [{"x": x, "y": y} for x, y in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", thumb)
    for share in (0.6, 0.4, 0.2):
        touch("touchMove", place(share))
    held = arrived(student)
    touch("touchEnd")
    check_same(held, released(student))
    assert "chance=0.2" in student.page.url


def test_a_dragged_boundary_shows_what_its_release_does(visit):
    student = visit(FEATURES + "&theta_from=zero&theta=1_2", **TALL)
    plot, mouse = student.plot("boundary"), student.page.mouse
    mouse.move(*student.pixel(plot, 0, 0.3))
    mouse.down()
    there = student.pixel(plot, 1.5, 0.3)
    mouse.move(*there, steps=4)
    assert student.trace(plot, "boundary")[0] == pytest.approx([1.5, 1.5], abs=0.02)
    held = arrived(student)
    mouse.up()
    after = released(student)
    for shown in (held, after):  # the line under the hand runs on beyond the chart's edges
        del shown["chart-boundary"]["marks"][:-256]
    check_same(held, after)
    assert student.trace(plot, "boundary")[0] == pytest.approx([1.5, 1.5], abs=0.02)


def upload(student, target, rows):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 2))
    y = X[:, 0] + random.logistic(size=rows) > 0
    lines = [
        f"a,b,{target}",
        *(f"{a:.3f},{b:.3f},{int(c)}" for (a, b), c in zip(X, y, strict=True)),
    ]
    student.upload(("rows.csv", "\n".join(lines).encode()))
    return student.go("Hypothesis").click("Two features", "tab")


def test_a_users_text_stays_text_under_the_hand(visit):
    name = "`$x$ **<b>y</b>** ![](/z.png)"
    student = upload(visit("data?v=2&data=upload", **TALL), name, 80)
    hold(student, "theta0", 0.8)
    held = arrived(student)
    assert name in held["live-sigmoid"]["words"]
    student.page.mouse.up()
    check_same(held, released(student))


def test_a_second_file_follows_its_threshold(visit):
    student = visit("predict?v=2&predict_tab=file", **TALL)
    for shift in 0, 1:  # the second has the settings of the first, and other rows
        rows = (f"{i / 10 - 2 + shift},{i % 3 - 1},{int(i % 7 < i / 6)}" for i in range(40))
        student.upload(("new.csv", "\n".join(["x1,x2,y", *rows]).encode()))
        hold(student, "threshold", 0.9 - 0.6 * shift)
        held = arrived(student)
        student.page.mouse.up()
        check_same(held, released(student), ["live-rows"])


def test_the_results_are_dimmed_under_a_held_penalty(visit):
    student = visit("results?v=2&lam=1").click("Fitting options")
    assert "live-results-coefficients" in seen(student)
    hold(student, "lam", 0.9)
    assert seen(student.settle()) == {}


def test_a_zoom_ends_whole_when_one_end_of_its_axis_moves(visit):
    student = visit("gradient?v=2&gradient_tab=rates", **TALL)
    gaps = student.plot("rates", 1)
    student.drag(gaps, (50, 1e-9), (200, 1e-6))
    assert gaps.evaluate("(plot) => plot._fullLayout.yaxis.range") == pytest.approx([-9, -6], 0.05)
    hold(student, "alpha", 0.1)
    student.page.mouse.up()
    released(student)
    low, high = gaps.evaluate("(plot) => plot._fullLayout.yaxis.range")
    assert low < -4 < -1 < high


def test_a_large_file_waits_dimmed_for_the_release(visit):
    student = upload(visit("data?v=2&data=upload", **TALL), "y", 100_000)
    before = seen(student)
    hold(student, "theta0", 0.8)
    assert seen(student.settle()) == {}
    student.page.mouse.up()
    assert released(student)["live-boundary"] != before["live-boundary"]
