"""Links that outlive the server, and the two languages."""

import re

import pytest

from tests.browser.driver import serve
from tests.ui.app import SCREENS


def shared_link(visitor, include_data=False):
    visitor.click("Share")
    if include_data:
        visitor.page.get_by_text("Include my data").click()
    link = visitor.settle().page.get_by_test_id("stPopoverBody").locator("code").inner_text()
    visitor.page.keyboard.press("Escape")
    return link


def numbers(visitor):
    """What the three pages show, ending on the one that it started from."""
    seen = [visitor.go(page).text for page in ("Gradient", "Hypothesis", "Regularization")]
    assert all("J" in text for text in seen)
    return seen


@pytest.mark.parametrize("data", ["moons", "ex2data1.txt"])
def test_a_link_opens_the_same_numbers_on_a_restarted_server(visit, data, request):
    is_file = data.endswith(".txt")
    with serve() as first:
        teacher = visit("data", base=first.url)
        if is_file:
            teacher.upload(request.getfixturevalue("reference") / data)
        else:
            teacher.choose("data", "Moons")
        teacher.go("Hypothesis").click("Two features", "tab")
        if not is_file:
            teacher.click("Add as ▲")
        plain = numbers(teacher)
        teacher.nudge("degree").nudge("lam", 9)
        teacher.go("Hypothesis").nudge("theta1", 4).nudge("threshold", -7)
        teacher.go("Gradient").nudge("alpha", -2)
        expected = numbers(teacher)
        assert all(map(str.__ne__, plain, expected))
        assert "table=" not in teacher.page.url + shared_link(teacher)
        link = shared_link(teacher, include_data=is_file)
        teacher.page.goto("about:blank")
    with serve(port=first.port):
        student = visit(link, base=first.url)
        assert student.text == expected[-1]
        student.page.reload()
        assert numbers(student.settle()) == expected


def test_the_language_follows_the_browser_and_switching_loses_nothing(visit):
    student = visit("regularization?degree=3", locale="zh-CN")
    assert "正则化" in student.text
    cost = student.metric("代价 J")
    assert student.click("English", "radio").metric("Cost J") == cost
    assert visit(shared_link(student), locale="zh-CN").metric("Cost J") == cost
    assert student.click("中文", "radio").metric("代价 J") == cost


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_screen_draws_its_formulas_and_fits_a_phone(visit, language):
    student = visit(viewport={"width": 390, "height": 800})
    for page, tab in SCREENS:
        query = "".join(f"&{name}={value}" for name, value in tab.items())
        student.open(f"{page.removeprefix('overview')}?language={language}&lam=1{query}")
        assert student.main.evaluate("(main) => main.scrollWidth - main.clientWidth") == 0
        if "code" not in query:
            assert not re.search(r"\$|\*\*|\[\[", student.text), (page, tab)
