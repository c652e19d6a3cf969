"""A slow result is drawn as it arrives."""

from benchmarks.files import table


def test_the_held_out_curve_shows_before_its_last_fold_and_outlasts_a_change(visit):
    analyst = visit("regularization?v=2&data=upload&degree=5&lam=1&penalty=l1")
    analyst.upload(("slow.csv", table(3000, 4)))
    analyst.page.get_by_role("button", name="Calculate").click()
    curve = analyst.main.locator("[class*=st-key-chart-held-out-] .main-svg").first
    curve.wait_for()
    analyst.control("lam").get_by_role("slider").press("ArrowRight")
    analyst.page.get_by_text("λ = 2").wait_for()
    analyst.main.get_by_text("Folds tested so far").wait_for()
    analyst.plot("held-out").wait_for(timeout=120_000)
    assert "so far" not in analyst.settle().text
    assert analyst.main.locator(".js-plotly-plot").count() == 2
