"""The Results page: its numbers against R and the textbook, and what its controls do."""

import base64
import math

import numpy as np
import pytest

from logreg_app.ui.work import jobs
from tests.markup import Page
from tests.reference import MODELLING
from tests.tables import as_csv, clinic, clinic_terms, newton, wider_clinic
from tests.ui.app import App

CLINIC = as_csv(clinic())
THETA, _ = newton(*clinic_terms(clinic()))
ADJUSTED = 4  # among a row's cells


def results(content=CLINIC, name="data.csv", **settings):
    return App("data").upload(content, name).go("results", **settings)


def tab(app, name):
    return app.update(results_tab=name)


def shown(app):
    return Page("".join(element.proto.body for element in app.main.get("html")))


def numbers(array):
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])


def by_row(app, chart, *traces):
    """The x of the marks in a chart of named rows, by name. Stacked bars are added up."""
    (figure,) = app.charts[chart]
    names = [name.replace("<br>", "").strip() for name in figure["layout"]["yaxis"]["ticktext"]]
    found = dict.fromkeys(names, 0.0)
    for trace in [figure["data"][at] for at in traces] or figure["data"]:
        for x, row in zip(numbers(trace["x"]), numbers(trace["y"]), strict=True):
            found[names[round(row)]] += x
    return found


def close(expected):
    return pytest.approx(expected, rel=1e-5, abs=0)


def column(app, name):
    return tab(app, "coefficients").unfold("details").table[name].to_dict()


def agrees_in_tests(app, expected):
    excess = by_row(tab(app, "tests").unfold("tests-table"), "ranking")
    assert list(excess.values()) == sorted(excess.values(), reverse=True)
    for name, test in expected.items():
        assert excess[name] + test["df"] == close(test["chi_squared"])
        p = "<0.001" if test["p_value"] < 0.001 else f"{test['p_value']:.3f}"
        assert shown(app).row(name)[1:] == [str(test["df"]), p]


def agrees_in_crude(app, expected):
    rows = shown(tab(app, "coefficients")).rows
    for term, estimate in expected.items():
        label = term.partition("=")[2] or f"{term}, per 1"
        printed = next(row[3] for row in rows if row[0] == label).split()[0]
        assert printed == f"{math.exp(estimate):.{len(printed.partition('.')[2])}f}"


def agrees_in_vif(app, expected):
    terms = [term.partition("=")[0] for term in column(app, "estimate")]
    drawn = by_row(tab(app, "checks"), "overlap")  # for one degree of freedom
    assert {name: vif ** terms.count(name) for name, vif in drawn.items()} == close(expected)


def agrees_in_effects(app, expected):
    app.update(results_tab="effect", effect=app.settings.features.index("rank"))
    assert by_row(app, "effect", 1) == close(expected["rank"])


def agrees_in_influence(app, expected):
    drawn = by_row(tab(app, "checks"), "influence")
    for row in expected:
        assert drawn[f"row {row['position'] + 2}"] == close(row["cooks_distance"])


def agrees_in_calibration(app, expected):
    figures = "χ² = {chi_squared:.2f}, df = {df}, p = {p_value:.3f}".format(**expected)
    assert figures in tab(app, "checks").text


def agrees_in_intervals(app, expected):
    lower, upper = column(app, "ci_lower"), column(app, "ci_upper")
    for term, ends in expected.items():
        assert [lower[term], upper[term]] == close(ends)


def agrees_in_likelihood(app, expected):
    assert tab(app, "coefficients").unfold("details").figure("Log-likelihood") == f"{expected:,.2f}"


COMPARED = {
    "tests": agrees_in_tests,
    "crude": agrees_in_crude,
    "vif": agrees_in_vif,
    "average_probability": agrees_in_effects,
    "most_influential": agrees_in_influence,
    "hosmer_lemeshow": agrees_in_calibration,
    "profile_intervals": agrees_in_intervals,
    "log_likelihood": agrees_in_likelihood,
}
COLUMNS = {
    "coefficients": "estimate",
    "standard_errors": "std_error",
    "profile_p_values": "p_value",
}


@pytest.mark.parametrize("name", MODELLING)
def test_the_page_agrees_with_r(reference, name):
    case = dict(MODELLING[name])
    file, arguments = case.pop("file"), case.pop("arguments")
    settings = {key: tuple(v) if isinstance(v, list) else v for key, v in arguments.items()}
    settings["positive"] = tuple(
        (settings["target"], label) for label in settings.get("positive", ())
    )
    settings["interactions"] = tuple(map(tuple, settings.get("interactions", ())))
    if "profile_intervals" in case and "firth" not in settings:
        settings["intervals"] = "profile"
    app = results((reference / file).read_bytes(), file, round_steps=False, **settings)
    assert f"{case['cases']:,} {'cases in' if ' cases in ' in app.text else 'of'}" in app.text
    for key in case.keys() - {"name", "cases", "first_probabilities"}:
        if key in COLUMNS:
            assert column(app, COLUMNS[key]) == close(case[key])
        else:
            COMPARED[key](app, case[key])
    if "first_probabilities" in case:
        app.go("predict", predict_tab="file").upload((reference / file).read_bytes())
        assert app.table["probability"][:5].tolist() == close(case["first_probabilities"])


def test_an_odds_ratio_is_per_a_stated_step_that_can_be_changed():
    app = results()
    assert by_row(app, "forest")["age, per 10"] == close(math.exp(10 * THETA[1]))
    app.unfold("steps").set("per-0", 25.0)
    assert shown(app).row("age, per 25")[ADJUSTED].startswith(f"{math.exp(25 * THETA[1]):.2f} (")
    assert by_row(app, "forest")["age, per 25"] == close(math.exp(25 * THETA[1]))
    assert "age, per 25\t300" in app.copies["copy-table"]["text"]
    assert "must be a number above 0" in app.unfold("steps").set("per-0", 0.0).warning[0].value
    assert shown(app.unfold("steps").click("unit-steps")).row("age, per 1")
    assert column(app, "estimate")["age"] == close(THETA[1])


def test_the_intervals_are_named_and_firths_are_profiled():
    app = results()
    wald = shown(app)
    assert "Wald" in wald.text
    profile = shown(app.set("intervals", "profile"))
    assert "profile likelihood" in profile.text
    assert profile.row("West")[ADJUSTED] != wald.row("West")[ADJUSTED]
    app.set("intervals", "wald").unfold("fitting").set("firth", True)
    assert "profile penalised likelihood" in shown(app).text


def test_a_version_1_link_keeps_steps_of_1_and_walds_intervals():
    page = shown(App("results", {"v": "1", "data": "exams", "firth": "1"}))
    assert page.row("exam 1, per 1")
    assert "Wald" in page.text


def test_a_penalised_table_has_no_intervals():
    page = shown(results(lam=1.0))
    assert page.rows[0] == ["Feature", "Cases", "Events", "Crude OR", "Adjusted OR"]


def test_terms_are_added_and_removed():
    app = results().unfold("terms").set("logs", ["age"])
    app.unfold("terms").set("first", "dose").unfold("terms").set("second", "ward")
    X, y = clinic_terms(clinic())
    X = np.column_stack([np.log(X[:, 0]), X[:, 1:], X[:, 1:2] * X[:, 2:]])
    app.unfold("terms").click("add-interaction")
    assert list(column(app, "estimate").values()) == close(newton(X, y)[0])
    app.unfold("terms").set("curves", ["age"])
    assert (app.settings.logs, shown(app).row("age")[ADJUSTED]) == ((), "curve")
    assert not app.unfold("terms").click("remove-interaction-0").settings.interactions
    assert list(column(app.unfold("terms").click("no-terms"), "estimate").values()) == close(THETA)


def test_a_logarithm_of_negative_values_is_refused_by_name():
    app = results().unfold("terms").set("logs", ["dose"])
    assert "` dose ` goes down to" in app.warning[0].value
    assert app.settings.logs == ()
    assert app.update(logs=("dose",)).error  # as a link may have it
    assert not app.unfold("terms").click("no-terms").error


def test_models_are_compared_on_the_rows_that_both_can_use():
    columns = clinic()
    columns["age"][:60] = [""] * 60
    file = as_csv(columns)
    app = results(file, features=("dose", "ward"), results_tab="compare").click("keep")
    app.update(features=("age", "dose", "ward"))
    X, y = (part[60:] for part in clinic_terms(clinic()))

    def aic(X):
        z = np.c_[np.ones(len(y)), X] @ newton(X, y)[0]
        return 2 * (np.logaddexp(0, z) - y * z).sum() + 2 * (X.shape[1] + 1)

    expected = [f"{aic(X[:, 1:]):.1f}", f"{aic(X):.1f}"]
    assert shown(app).row("AIC (lower is better)") == expected
    assert f"χ² = {aic(X[:, 1:]) - aic(X) + 2:.2f}, df = 1" in app.text
    assert shown(app.reloaded("results").upload(file)).row("AIC (lower is better)") == expected
    assert "Would another model" in app.set("data", "exams").text
    assert app.set("data", "upload").click("go-back").settings.features == ("dose", "ward")


def test_an_overlap_is_flagged_beside_the_table_until_it_is_cured():
    columns = clinic()
    months = 12 * np.array(columns["age"]) + np.random.default_rng(0).integers(0, 12, 300)
    app = results(as_csv({"months": months.tolist()} | columns))
    assert "(VIF)" in app.text
    app.click("see-checks").click("cure-overlap")
    assert len({"age", "months"} & set(app.settings.features)) == 1
    assert "(VIF)" not in tab(app, "coefficients").text


def test_a_bend_is_cured_with_a_curve():
    random = np.random.default_rng(0)
    x = random.uniform(-2, 2, 600).round(2)
    y = random.random(600) < 1 / (1 + np.exp(1 - x**2))
    app = results(as_csv({"x": x, "y": y.astype(int)}), results_tab="checks")
    assert "is bent" in app.text
    assert "is bent" not in app.click("cure-bend").text
    assert app.settings.curves == ("x",)


def test_the_first_cure_of_a_giveaway_is_to_leave_it_out():
    columns = clinic()
    columns["bill"] = [10 + at % 7 + 90 * (ill == "yes") for at, ill in enumerate(columns["ill"])]
    app = results(as_csv(columns), target="ill")
    assert "without error: ` bill `" in app.warning[0].value
    assert not shown(app).rows
    assert list(column(app.click("cure-0"), "estimate").values()) == close(THETA)


def test_an_effect_is_split_by_its_partner():
    pairs = ("ward", "smokes"), ("age", "ward")
    app = results(as_csv(wider_clinic()), interactions=pairs, results_tab="effect", effect=4)
    cases = [row for row in zip(*wider_clinic().values(), strict=True) if row[1] and "West" in row]
    ill = sum(row[-1] == "yes" for row in cases)
    assert shown(app).row("West · smokes = 1")[1] == f"{ill / len(cases):.1%} ({ill}/{len(cases)})"
    assert "age = " in shown(app.set("effect_by", "age")).text


def test_the_costs_of_mistakes_give_a_threshold():
    app = results(results_tab="quality")
    before = app.figure("Specificity")
    app.unfold("costs").set("false_negative_cost", 4.0).unfold("costs").click("use-costs")
    assert app.settings.threshold == 0.2
    assert float(app.figure("Specificity")[:-1]) < float(before[:-1])
    assert "gains" in app.charts


def test_a_guess_is_called_one_until_it_is_confirmed():
    columns = clinic()
    columns["fate"] = ["left" if ill == "yes" else "stayed" for ill in columns.pop("ill")]
    app = results(as_csv(columns))
    assert "` fate ` is a guess" in app.info[0].value
    assert "which class of ` fate ` is positive" in app.info[0].value
    before = shown(app).rows
    assert not app.click("confirm-guesses").info
    assert shown(app).rows == before


def test_a_target_of_three_classes_points_to_the_classes_page():
    def links(app):
        return " ".join(link.proto.label for link in app.main.get("page_link"))

    assert "has 3 classes" in links(results(target="ward"))
    assert "classes" not in links(results())


def test_a_counted_table_speaks_of_cases():
    app = results(b"sex,ill,n\nf,yes,10\nf,no,30\nm,yes,20\nm,no,20\n", target="ill", count="n")
    assert "from 80 cases in 4 of 4 rows" in app.text
    assert shown(app).row("m")[:3] == ["40", "20", "3.00 (1.16–7.73)"]


@pytest.mark.parametrize("name", ["tests", "checks"])
def test_long_work_waits_for_its_button(monkeypatch, name):
    app = results(results_tab="downloads")
    monkeypatch.setattr(jobs, "ASK_ABOVE", 1e-9)
    assert not tab(app, name).charts
    assert app.click(f"start-{name}").charts


def test_small_whole_numbers_are_offered_as_categories_beside_the_table():
    app = results(as_csv(clinic() | {"site": [1, 2, 3] * 100}), target="ill")
    assert "may be codes for categories" in app.text
    app = app.click("as-categories-0")
    assert "site=3" in column(app, "estimate")
    assert "may be codes for categories" not in app.text


def test_a_huge_level_is_cut_wherever_it_is_shown():
    columns = clinic()
    columns["ward"] = [ward + "x" * 300_000 * (ward == "West") for ward in columns["ward"][:40]]
    content = as_csv({name: values[:40] for name, values in columns.items()})
    app = results(content, target="ill", features=("age", "ward"), effect=1)
    views = {"coefficients": ["details"], "downloads": ["python-script", "r-script"]}
    for name in "coefficients", "tests", "checks", "effect", "downloads":
        app = tab(app, name).unfold(*views.get(name, []))
        sizes = [node.proto.ByteSize() for node in app.main if getattr(node, "proto", None)]
        assert max(sizes) + len(str(app.charts)) + len(str(app.copies)) < 100_000, name
