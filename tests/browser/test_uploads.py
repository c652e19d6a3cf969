"""Real files, from upload to download."""

import csv
import io
import re
import subprocess
import sys

import numpy as np
import pytest

from logreg_app import analyze
from tests.design.cases import AWKWARD_DIR
from tests.reference import CASES
from tests.tables import as_csv, clinic

LESSONS = ["Overview", "Hypothesis", "Cost function", "Gradient", "Regularization", "Summary"]


def chosen_features(visitor):
    tags = visitor.control("features-list").get_by_role("button", name="Remove")
    return [tag.get_attribute("aria-label").removeprefix("Remove ") for tag in tags.all()]


def every_tab(visitor):
    """The page as it is, and then under each of its other tabs."""
    yield visitor
    for name in visitor.main.get_by_role("tab").all_inner_texts()[1:]:
        yield visitor.click(name, "tab")


@pytest.mark.parametrize(
    ("file", "modelled", "used", "left_out"),
    [
        ("titanic_train.csv", "Survived is 1", "Sex Age Pclass", "PassengerId Name Ticket Cabin"),
        ("Telco-Customer-Churn.csv", "Churn is Yes", "tenure TotalCharges", "customerID"),
        ("binary.csv", "admit is 1", "gre gpa rank", "admit"),
        ("watermelon3_gbk.csv", "好瓜 is 是", "色泽 密度 含糖率", "编号"),
    ],
)
def test_a_public_file_needs_no_setting(visit, reference, file, modelled, used, left_out):
    analyst = visit("data").upload(reference / file)
    assert f"probability that {modelled}" in analyst.text
    assert set(chosen_features(analyst)) & set(f"{used} {left_out}".split()) == set(used.split())
    assert ("separable" in analyst.go("Overview").text) == ("watermelon" in file)
    for lesson in LESSONS:
        for _ in every_tab(analyst.go(lesson)):
            assert analyst.main.get_by_test_id("stAlertContentError").count() == 0


def test_titanic_from_odds_ratios_to_a_scored_file(visit, reference, tmp_path):
    case, analyst = CASES["titanic"], visit("data").upload(reference / "titanic_train.csv")
    whole = analyze(reference / "titanic_train.csv")
    ratio = whole.coefficients.loc["Sex=male", "odds_ratio"]
    row = analyst.go("Results").main.locator(".odds tr").filter(has_text=re.compile(r"\bmale"))
    shown = [float(number) for number in re.findall(r"\d*\.\d+", row.first.inner_text())]
    assert pytest.approx(ratio, rel=0.01) in shown

    script = analyst.click("Downloads", "tab").download("Python script", tmp_path)
    analyst.download("Rows as used", tmp_path)
    pytest.importorskip("statsmodels")
    printed = subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True)
    assert pytest.approx(ratio, rel=1e-5) in map(float, re.findall(r"\d*\.\d+", printed))

    analyst.go("Predict").click("A whole file", "tab").upload(reference / "titanic_test.csv")
    scored = analyst.download("Download 418 rows", tmp_path).read_text("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(scored)))
    assert [row["PassengerId"] for row in rows] == list(map(str, range(892, 1310)))
    expected = whole.predict(reference / case["predictions"]["file"])["probability"]
    np.testing.assert_allclose([float(row["probability"] or "nan") for row in rows], expected)
    assert all(("is missing" in row["note"]) != bool(row["probability"]) for row in rows)


def test_large_uploads_that_differ_in_one_cell_give_their_own_results(visit):
    random = np.random.default_rng(0)
    x = random.normal(size=60_000).round(3)
    y = 1 * (random.logistic(size=60_000) < x)
    odd = x.copy()
    odd[31_415] = 900 * (1 - 2 * y[31_415])
    files = [as_csv({"x": column, "y": y}) for column in (x, odd)]
    costs = [f"{analyze(file).fit.cost:.6f}" for file in files]
    assert costs[0] != costs[1]

    def cost_after(visitor, file):
        return visitor.go("Data").upload(("same name.csv", file)).go("Overview").metric("Cost J")

    one, two = visit(), visit()
    assert [cost_after(one, file) for file in files] == costs
    assert cost_after(two, files[0]) == costs[0]
    assert one.go("Hypothesis").go("Overview").metric("Cost J") == costs[1]


def test_names_and_values_show_as_typed_on_every_page(visit):
    names = ["![x](http://127.0.0.1:9/x.png)", "<a href=x>", "50% a_b", "%{x}"]
    random = np.random.default_rng(0)
    columns = {name: random.normal(size=150).round(2) for name in names[:3]}
    columns["$a$ **b**"] = random.choice(names, 150)
    columns[names[3]] = random.choice(["<a href=x>", ":red[y]"], 150)
    analyst = visit("data").upload((f"{names[1]}.csv", as_csv(columns)))
    assert chosen_features(analyst) == list(columns)[:-1]
    analyst.choose("drawn0", names[0]).choose("drawn1", names[1])
    assert analyst.plot("data").locator(".xtitle, .ytitle").all_text_contents() == names[:2]
    assert "%{x}: <a href=x>" in analyst.plot("data").locator(".legendtext").all_text_contents()
    for page in [*LESSONS, "Results", "Predict"]:
        seen = ""
        for _ in every_tab(analyst.go(page)):
            seen += analyst.text
            marked_up = analyst.main.locator("img, svg a, a[href$=x], a[href*='127.0.0.1:9/']")
            assert marked_up.count() == 0
        assert names[0] in seen
        assert "&lt;" not in seen


def test_a_dropdown_follows_its_labels_when_its_position_stays(visit):
    analyst = visit("data").upload(("clinic.csv", as_csv(clinic() | {"sex": ["f", "m"] * 150})))
    for target, positive in ("ill", "yes"), ("sex", "m"):
        analyst.choose("target", target)
        assert analyst.control("positive").get_by_role("combobox").input_value() == positive
    assert "probability that sex is m" in analyst.click("Fill the gap", "radio").text
    for wards in ["ant", "bee", "cat"], ["dog", "elk", "fox"]:
        analyst.upload(("next.csv", as_csv({"age": clinic()["age"], "class": wards * 100})))
        assert wards[2] in analyst.control("positive-list").inner_text()
    assert "probability that class is fox" in analyst.click("Fill the gap", "radio").text


def test_a_question_is_answered_and_a_value_is_read_as_another(visit):
    analyst = visit("data").upload(AWKWARD_DIR / "code_999.csv").go("Results")
    assert "far from its other values" in analyst.text
    assert "42 used" in analyst.click("the value is missing").go("Data").text
    analyst.control("read-0").get_by_role("button").first.click()
    analyst.settle().choose("cell-0", "20").click("Apply")
    assert "999, 20 read as missing" in analyst.text.replace(" ,", ",")
