"""Overview: the model at its best, and the way into the course."""

import streamlit as st

from logreg_app.charts.lessons import boundary
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.text import Message, code_span, formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import x_name
from logreg_app.ui import controls, menu
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons.context import LessonContext


def draw() -> None:
    st.title(tr("Logistic Regression Explorer"), anchor=False)
    st.markdown(passage("overview", "opening"))
    context = LessonContext()
    best = context.training.best.theta
    picture, numbers = st.columns([5, 3], gap="large")
    with picture:
        show(boundary.hypothesis(context.projection, best, context.settings.threshold), "fit")
        context.explain_view()
    with numbers:
        fitted_model(context)
    context.explain_fit()
    for heading, pages in (
        (tr("Learn how it works"), ("hypothesis", "cost", "gradient", "regularization", "summary")),
        (tr("Use it on your own file"), ("data", "results", "predict")),
    ):
        st.subheader(heading, anchor=False)
        for column, page in zip(st.columns(len(pages), border=True), pages, strict=True):
            with column:
                menu.link_to(page)
                st.caption(passage("overview", page))


def fitted_model(context: LessonContext) -> None:
    design, best = context.design, context.training.best.theta
    st.subheader(tr("The best fit to this data"), anchor=False)
    st.markdown(f"${formulas.fitted(best)}$")
    terms = [
        f"{x_name(entry)} = {code_span(term)}"
        for entry, term in enumerate(design.recipe.terms[: formulas.TERMS_SHOWN - 1], 1)
        if term != f"x{entry}"
    ]
    meaning = Message(
        "The sigmoid turns z into the probability that {target} is {positive}. "
        "Rows used: {rows:,}.",
        target=design.target,
        positive=design.positive,
        rows=len(design.y),
    )
    st.caption(f"{tr(', ').join(terms)}  \n{meaning.markdown()}")
    context.show_score(context.score(best))
    controls.threshold()
    if context.settings.data in EXAMPLES:
        st.caption(EXAMPLES[context.settings.data].credit.markdown())
    if st.button(tr("Start the first lesson"), type="primary", icon=":material/arrow_forward:"):
        st.switch_page("pages/hypothesis.py")
