"""The course's two exercises, walked through as a student would."""

from tests.browser.driver import serve

MENU = [
    *("Overview", "Hypothesis", "Odds", "Cost function", "Gradient", "Decisions"),
    *("Regularization", "Classes", "Summary", "Data", "Results", "Predict"),
]


def points_drawn(visitor, chart):
    plot = visitor.plot(chart)
    return sum(len(visitor.trace(plot, f"rows{label}")[0]) for label in (0, 1))


def test_the_first_exercise_from_a_deep_link_on_a_fresh_server(visit, reference):
    with serve() as fresh:
        student = visit("gradient", base=fresh.url)
        links = student.page.get_by_test_id("stSidebarNavLink").all_inner_texts()
        assert [text.splitlines()[-1] for text in links] == MENU

        student.go("Data").upload(reference / "ex2data1.txt")
        assert "100 read, 100 used" in student.text
        student.go("Hypothesis").click("Two features", "tab")
        student.go("Cost function").click("One row", "tab")
        charts = {"Data": "data", "Cost function": "row-cost", "Gradient": "descent"}
        charts |= {"Regularization": "curved", "Hypothesis": "boundary", "Overview": "fit"}
        for page, chart in charts.items():
            assert points_drawn(student.go(page), chart) == 100
        assert r"z = -25.161 + 0.2062\,x_{1} + 0.2015\,x_{2}" in student.formulas()
        assert (student.metric("Cost J"), student.metric("Accuracy")) == ("0.203498", "89%")

        student.go("Hypothesis").click("Jump to the best θ").type("point0", 45).type("point1", 85)
        assert r"\mathbf{0.7763}" in student.formulas()
        assert "78% positive, 22% negative" in student.text
        assert "Converged" in student.go("Gradient").text
        assert "They agree" in student.go("Summary").click("Check the gradient", "tab").text
        assert "from 100 of 100 rows" in student.go("Results").text
        assert "from 100 of 100 rows" in student.go("Predict").text


def test_the_second_exercise(visit, reference):
    student = visit("data").upload(reference / "ex2data2.txt").go("Regularization")
    student.toggle("standardise").nudge("degree", 5).nudge("lam", 10)
    assert (student.metric("Cost J"), student.metric("Accuracy")) == ("0.529003", "83.05%")
    student.nudge("lam", 6)
    assert (student.metric("Cost J"), student.metric("Accuracy")) == ("0.686484", "61.02%")
