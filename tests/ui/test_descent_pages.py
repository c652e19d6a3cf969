"""The verdicts of the descent lessons as they are shown, and their cures."""

import re
from decimal import Decimal

import numpy as np
import pytest

from logreg_app.settings.schema import span
from tests.ui.app import App


def test_a_cure_is_one_click():
    app = App("gradient", data="exams", standardise=False)
    assert "very different scales" in app.warning[0].value
    assert "Converged" in app.click("cure").success[0].value


def test_a_cure_names_all_that_it_changes():
    app = App("gradient", data="exams", standardise=False, start=((0, -5.0),), steps=2, alpha=50.0)
    label = app.button("cure").label
    s = app.click("cure").settings
    assert label == f"Use standardising, a start at zero, α = {s.alpha:g}, {s.steps} steps"


def test_a_penalty_that_ends_firths_correction_says_so():
    app = App("gradient", noise=0.0, firth=True)
    assert app.button("cure").label == "Use λ = 1, no Firth's correction"
    assert not app.click("cure").settings.firth


def test_a_large_model_looks_for_its_cure_only_when_asked():
    app = App("gradient", data="election", degree=4, lam=10.0, alpha=100.0)
    assert "cure" not in [button.key for button in app.button]
    assert "Converged" in app.click("seek").click("cure").success[0].value


def test_nothing_is_called_least_where_there_is_no_minimum():
    charts = App("gradient", noise=0.0, gradient_tab="rates").charts["rates"]
    names = {trace["name"] for chart in charts for trace in chart["data"]}
    assert "limit of J" in names
    assert not names & {"least J", "converged"}


def test_lambda_appears_on_gradient_only_with_its_explanation():
    assert "λ" not in App("gradient").unfold("more-descent").text
    for chosen in ({"noise": 0.0}, {"lam": 1.0}):
        assert "charge" in App("gradient", **chosen).text


def test_a_thrashing_run_is_never_called_converged():
    assert "α is too large" in App("gradient", alpha=50.0).warning[0].value
    table = App("gradient", alpha=50.0, gradient_tab="rates").text.replace("&nbsp;", " ")
    assert "| α/10 = 5 | converged" in table
    assert "| α = 50 | " in table
    assert "| α = 50 | converged" not in table


def test_the_worked_step_opens_where_theta_moves():
    app = App("gradient")
    assert app.widget("step").value == 0
    assert re.search(r"theta_\{1} := 0 .*?mathbf\{0\.\d*[1-9]", app.text)


@pytest.mark.parametrize("lam", [0.0, 1000.0])
def test_the_dot_stays_on_the_map(lam):
    chart = App("gradient", alpha=100.0, lam=lam).charts["descent"][1]
    dots = np.squeeze(list(chart["motion"].values())[-1])
    low, high = np.transpose([chart["layout"][name]["range"] for name in ("xaxis", "yaxis")])
    assert ((low <= dots) & (dots <= high)).all()
    assert lam or ((low < dots) & (dots < high)).all()  # only a runaway is held at the edge


@pytest.mark.parametrize(
    ("chosen", "verdict"),
    [
        ({"data": "moons", "noise": 0.7, "degree": 8, "lam": 0.001}, "Overfitting"),
        ({"data": "exams", "standardise": False, "degree": 6}, "Overfitting"),
        ({"data": "rings", "degree": 2, "lam": 1000.0}, "held back"),
        ({"data": "rings"}, "cannot bend"),
    ],
)
def test_under_and_overfitting_are_named_and_cured(chosen, verdict):
    app = App("regularization", **chosen)
    assert verdict in app.warning[0].value
    promised = re.search(r"cuts that to (\d\.\d+)", app.warning[0].value)[1]
    assert f"**A fair fit.** The held-out cost is {promised}" in app.click("cure").success[0].value


def test_the_gradient_page_shows_the_real_source():
    assert "def sigmoid(" in App("gradient", gradient_tab="code").code[0].value


@pytest.mark.parametrize("start", [span("rival_start")[0], 0.1, 0.5, 1.0, span("rival_start")[1]])
def test_the_squared_error_tab_says_which_run_is_stuck(start):
    text = App("cost", cost_tab="squared", rival_start=start).text
    endings = re.findall(r"\| (\d\.\d{6}) \| (.+?) \|", text)
    assert len(endings) == 4
    for cost, ending in endings:
        assert ("stuck" in ending) == (cost == "0.121269")
        assert ("lowest" in ending) == (cost in ("0.115648", "0.676085"))


def test_the_check_names_the_corner_of_l1():
    app = App("summary", summary_tab="check", lam=5.0, penalty="l1", theta_from="zero")
    assert "corner** at θ₁, θ₂" in app.text
    assert not app.warning


@pytest.mark.parametrize("chosen", [{"nudge": -1}, {"data": "penguins", "standardise": False}])
def test_the_checks_differences_are_those_of_the_printed_slopes(chosen):
    text = App("summary", summary_tab="check", **chosen).text
    rows = re.findall(r"\| θ. \| (\S+) \| (\S+) \| (\S+) \|", text)
    assert len(rows) == 3
    for first, second, difference in rows:
        assert abs(Decimal(first) - Decimal(second)) == Decimal(difference)


def three_classes(labels, *, features=2):
    random = np.random.default_rng(0)
    y = np.arange(30 * len(labels)) % len(labels)
    X = random.normal(y[:, None], 1.0, (len(y), features)).round(2)
    header = ",".join([*"abcd"[:features], "outcome"])
    lines = (",".join([*map(str, row), labels[k]]) for row, k in zip(X, y, strict=True))
    return "\n".join([header, *lines]).encode()


def own_classes(labels, **shape):
    app = App("data").upload(three_classes(labels, **shape))
    return app.go("classes", target="outcome", positive=(("outcome", labels[0]),))


@pytest.mark.parametrize("features", [1, 2, 4])
def test_classes_opens_on_the_visitors_own_target(features):
    app = own_classes(["low", "a|b", "*high*"], features=features)
    assert app.widget("classes_data").value == "own"
    rows = re.findall(r"^\| (.+) \| \**([\d.]+)\** \| \**([\d.]+)\** \|$", app.text + "\n", re.M)
    assert {name for name, *_ in rows[:3]} == {"` low `", r"` a\|b `", "` *high* `"}
    separate, together = (sum(Decimal(row[side]) for row in rows[:3]) for side in (1, 2))
    assert f"| Total | {separate} | 1.000 |" in app.text
    assert together == 1


def test_classes_needs_no_file():
    assert "Chinstrap" in App("classes", data="upload").text


def test_classes_says_when_there_are_too_few_or_too_many():
    assert "two classes" in App("classes", classes_data="own").info[0].value
    assert "at most 10" in own_classes(list("ABCDEFGHIJKL")).text


def test_classes_says_when_there_is_no_minimum():
    app = App("classes", classes_data="row", classes_noise=0.0)
    assert "**One-vs-all has no minimum** for ` 1 `, ` 3 `" in app.info[0].value
    assert "Softmax has no minimum" in app.info[0].value
    assert not app.click("cure").info
