"""Overview: the model at its best, and the way into the course."""

import streamlit as st

from logreg.checks import Array
from logreg_app.charts.lessons import boundary
from logreg_app.charts.panels import Panel
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.lessons.training import Score
from logreg_app.settings.schema import Settings
from logreg_app.text import Message, code_span, formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import x_name
from logreg_app.ui import controls, menu
from logreg_app.ui.chart.live import Live, following
from logreg_app.ui.lessons.shared import layout, score, theta
from logreg_app.ui.lessons.shared.context import LessonContext


@following()
def draw() -> None:
    st.title(tr("Logistic Regression Explorer"), anchor=False)
    st.markdown(passage("overview", "opening"))
    context = LessonContext()

    def fit(s: Settings, best: Array, scored: Score) -> Panel:
        chart = boundary.hypothesis(context.projection, best, s.threshold, height=400)
        return Panel([chart], score.words(scored))

    panel = theta.followed(context, "fit", fit, fixed=context.training.best.theta)
    with st.container(key="lesson-overview"):
        picture, words = layout.picture_and_knobs()
    with picture:
        panel.chart()
        context.explain_view()
    with words:
        st.markdown(passage("overview", "flat" if context.projection.is_flat else "curve"))
        if context.settings.data in EXAMPLES:
            st.caption(EXAMPLES[context.settings.data].credit.markdown())
        start = tr("Start the first lesson")
        if st.button(start, "start", type="primary", icon=":material/arrow_forward:"):
            st.switch_page("pages/hypothesis.py")
    cards(tr("Learn how it works"), [page for page in menu.lessons() if page != "overview"])
    cards(tr("Use it on your own file"), list(menu.own_data()))
    fitted_model(context, panel)
    context.explain_fit(offer_penalty=False)


def cards(heading: str, pages: list[str]) -> None:
    st.subheader(heading, anchor=False)
    grid = st.grid(min(len(pages), 4), min_column_width=200, border=True)
    for page in pages:
        with grid.container(gap="xxsmall"):
            menu.link_to(page)
            st.caption(passage("overview", page))


def fitted_model(context: LessonContext, panel: Live) -> None:
    design, best = context.design, context.training.best.theta
    st.subheader(tr("The model above, in numbers"), anchor=False)
    st.markdown(passage("overview", "numbers"))
    st.markdown(f"${formulas.fitted(best)}$")
    terms = [
        f"{x_name(entry)} = {code_span(term)}"
        for entry, term in enumerate(design.recipe.terms[: formulas.TERMS_SHOWN - 1], 1)
        if term != f"x{entry}"
    ]
    meaning = Message(
        "The larger z is, the higher the probability that {target} is {positive}. "
        "Rows used: {rows:,}.",
        target=design.target,
        positive=design.positive,
        rows=len(design.y),
    )
    st.caption(f"{tr(', ').join(terms)}  \n{meaning.markdown()}")
    with st.grid(2, min_column_width=260):
        score.metrics(panel)
        controls.threshold()
