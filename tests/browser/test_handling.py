"""The lessons by keyboard, on a phone, and over a reload."""

import pytest

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def focused(visitor):
    return visitor.page.evaluate("document.activeElement.textContent")


def scrolled(visitor):
    return visitor.main.evaluate("(main) => main.scrollTop")


@pytest.mark.parametrize(
    "path",
    [
        *(f"hypothesis?hypothesis_tab={tab}" for tab in ("line", "sigmoid", "features")),
        *(f"odds?odds_tab={tab}" for tab in ("odds", "scales", "ratio")),
        *(f"cost?cost_tab={tab}" for tab in ("likelihood", "logs", "row", "total")),
        *(f"decisions?decisions_tab={tab}" for tab in ("threshold", "roc", "rare")),
    ],
)
def test_the_first_chart_and_control_show_without_scrolling(visit, path):
    main = visit(f"{path}&v=2").main
    for part in (main.locator(".js-plotly-plot"), main.get_by_test_id("stSlider")):
        box = part.first.bounding_box()
        assert box["y"] + box["height"] <= 768


def test_the_arrow_keys_go_through_the_tabs(visit):
    student = visit("odds")
    student.main.get_by_role("tab").first.focus()
    for title in ("z is the log-odds", "The odds ratio", "Exercises"):
        student.page.keyboard.press("ArrowRight")
        assert focused(student.settle()) == title
    assert "Predict, then run" in student.text


def test_a_tab_that_was_disabled_for_a_moment_gets_the_focus_back(visit):
    student = visit("odds")
    tab = student.main.get_by_role("tab").first
    tab.focus()
    tab.evaluate("(tab) => tab.removeAttribute('tabindex')")
    student.page.wait_for_function("document.activeElement === document.body")
    tab.evaluate("(tab) => (tab.tabIndex = 0)")
    assert focused(student.settle()) == "Probability and odds"


def test_a_slider_keeps_the_focus_on_its_way_in_from_far_out(visit):
    student = visit("hypothesis?v=2&hypothesis_tab=features&theta=1_11")
    student.control("theta1").get_by_role("slider").focus()
    for _ in range(3):
        for _ in range(6):
            student.page.keyboard.press("ArrowLeft")
        student.settle()
    assert "~1_2~" in student.page.url  # 18 steps of 0.5


def test_an_experiment_opens_at_the_top_and_progress_survives_a_reload(visit):
    student = visit("odds?v=2&odds_tab=exercises", viewport={"width": 1366, "height": 450})
    student.main.get_by_text("About 75%").click()
    student.settle().click("Run it")
    assert "Not quite" in student.text
    assert "New odds over old" in student.text
    assert (scrolled(student), focused(student)) == (0, "Back to the exercises")
    student.click("Back to the exercises").page.reload()
    assert "1/7" in student.settle().page.get_by_test_id("stSidebarNav").inner_text()
    assert student.page.title().startswith("Odds · ")
    assert "Twice the odds ✓" in student.text


@pytest.mark.parametrize("width", [820, 1024])
def test_the_overview_shows_whole_titles(visit, width):
    student = visit(viewport={"width": width, "height": 900})
    clipped = "(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).length"
    parts = student.main.locator("[data-testid=stPageLink] :is(span, div, p)")
    assert parts.count() > 10
    assert parts.evaluate_all(clipped) == 0


def test_on_a_phone_a_page_opens_at_its_top_with_the_sidebar_shut(visit):
    student = visit(**PHONE)
    student.main.evaluate("(main) => main.scrollTo(0, 400)")
    assert scrolled(student.click("Start the first lesson")) == 0
    student.main.evaluate("(main) => main.scrollTo(0, 200)")
    header = student.page.get_by_test_id("stHeader")
    assert header.evaluate("(bar) => getComputedStyle(bar).backgroundColor") == "rgb(255, 255, 255)"
    student.page.get_by_test_id("stExpandSidebarButton").click()
    student.settle().go("Odds")
    assert student.page.get_by_test_id("stSidebar").get_attribute("data-collapsed") == "true"
    assert scrolled(student) == 0


def test_a_chinese_number_field_shows_no_english(visit):
    student = visit("hypothesis?v=2&hypothesis_tab=features", locale="zh-CN")
    field = student.control("row-zh")
    field.locator("input").fill("999")
    assert "Enter" not in field.inner_text()
    student.type("row-zh", 999)
    assert "1 到 120" in student.page.get_by_test_id("stToast").inner_text()
    assert field.locator("input").input_value() == "120"


def test_next_opens_the_following_tab_or_page_at_its_top(visit):
    student = visit("summary?v=2&summary_tab=check", viewport={"width": 1366, "height": 450})
    student.click("Next: Exercises")
    assert (scrolled(student), focused(student)) == (0, "Exercises")
    assert scrolled(student.click("Next: Data")) == 0
    assert student.page.title().startswith("Data")
