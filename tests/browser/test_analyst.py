"""Three analyses from upload to report, with no other tool."""

import math
import subprocess
import sys

import pytest

from tests.reference import MODELLING

PASTED = """() => new Promise((resolve) => document.addEventListener(
    "paste", (event) => resolve(event.clipboardData.getData("text/html")), { once: true }))"""


def cells(page, label):
    row = page.locator("tr").filter(has=page.get_by_role("rowheader", name=label, exact=True))
    return row.first.locator("td").all_text_contents()


def opened_offline(browser, analyst, folder):
    file = analyst.click("Report and downloads", "tab").download("Report (HTML)", folder)
    page, trouble = browser.new_context(offline=True).new_page(), []
    page.on("pageerror", trouble.append)
    page.on("console", trouble.append)
    page.on("request", lambda request: request.url.startswith("http") and trouble.append(request))
    page.goto(file.as_uri())
    page.locator("figure").last.locator("img").wait_for()
    assert page.locator("figure img").count() == page.locator("figure").count() > 10
    assert page.pdf().startswith(b"%PDF")
    assert trouble == []
    return page


def as_categories(analyst, column):
    row = analyst.main.locator(f'[class*="st-key-categories-{column}"]')
    row.get_by_role("button").click()
    return analyst.settle()


def test_ucla_admissions(visit, browser, reference, tmp_path):
    case = MODELLING["ucla"]
    analyst = as_categories(visit("data").upload(reference / "binary.csv"), 3).go("Results")
    analyst.click("Profile likelihood", "radio")
    estimates = case["coefficients"]["gre"], *case["profile_intervals"]["gre"]
    expected = "{:.2f} ({:.2f}–{:.2f})".format(*(math.exp(100 * value) for value in estimates))
    assert cells(analyst.page, "gre, per 100")[4] == expected

    analyst.click("Copy for Word or Excel")
    analyst.page.evaluate(f"() => {{ window.pasted = ({PASTED})(); }}")
    analyst.page.keyboard.press("ControlOrMeta+V")
    pasted = analyst.page.evaluate("window.pasted")
    assert all(part in pasted for part in ("<table", "border-top", expected))

    analyst.click("Effect", "tab").choose("effect", "rank")
    assert cells(analyst.page, "1")[0].startswith(f"{case['average_probability']['rank']['1']:.1%}")

    report = opened_offline(browser, analyst, tmp_path)
    assert cells(report, "gre, per 100")[4] == expected
    assert "profile likelihood" in report.locator("section").last.inner_text()
    analyst.download("Rows as used", tmp_path)
    script = analyst.download("Python script", tmp_path)
    printed = subprocess.check_output([sys.executable, "-I", script], cwd=tmp_path, text=True)
    assert f"{case['coefficients']['gpa']:.8f}"[:6] in printed


def test_low_birth_weight(visit, browser, reference, tmp_path):
    analyst = visit("results?v=2&data=upload").upload(reference / "lowbwt_jasp.csv")
    assert "without error: bwt" in analyst.text
    analyst.click("That is right").click("Leave out").click("Compare", "tab").click(
        "Keep this model"
    )
    analyst.click("Terms").choose("first", "age").choose("second", "smoke").click(
        "Add the interaction"
    )
    analyst.page.keyboard.press("Escape")
    assert "Only in the current model age × smoke" in analyst.settle().text
    assert "Chance could explain what the larger model gains" in analyst.text
    assert "smoke = Yes" in analyst.click("Effect", "tab").text

    methods = opened_offline(browser, analyst, tmp_path).locator("section").last.inner_text()
    assert "“age” × “smoke”" in methods
    assert "bwt" not in methods


def test_telco_churn(visit, browser, reference, tmp_path):
    analyst = visit("data").upload(reference / "Telco-Customer-Churn.csv").go("Results")
    assert "MonthlyCharges says nearly the same as the other features" in analyst.text
    analyst.click("See the checks").click("Leave out").click("Use a curve for")
    assert "MonthlyCharges" not in analyst.text
    analyst.click("Held-out quality", "tab").click("From costs").type("false_negative_cost", 4)
    analyst.click("Set the threshold to 0.2").page.keyboard.press("Escape")
    recall = analyst.settle().metric("Recall")

    report = opened_offline(browser, analyst, tmp_path)
    assert cells(report, "Recall")[0] == recall
    assert cells(report, "tenure")[4] == "curve"


@pytest.mark.parametrize(("width", "column"), [(1280, "td"), (360, "td:is(.adjusted, .p)")])
def test_the_table_is_not_clipped(visit, reference, width, column):
    analyst = visit("results?v=2&data=upload", viewport={"width": width, "height": 800})
    table = analyst.upload(reference / "Telco-Customer-Churn.csv").main.locator(".odds")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    ends = "cells => cells.map((cell) => cell.getBoundingClientRect().right)"
    assert 0.8 * width < max(table.locator(column).evaluate_all(ends)) <= width
