"""The Results page's account of θ: the table, the forest plot, the equation and the effects."""

import pandas as pd
import streamlit as st

from logreg import Status
from logreg_app.analysis import findings
from logreg_app.analysis.effects import effect
from logreg_app.analysis.result import Analysis
from logreg_app.charts.results.estimates import effect_chart, forest
from logreg_app.design.features import CategoryFeature
from logreg_app.text import Message, tr
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import show

TERMS_DRAWN = 30
ROWS_SHOWN = 16
ROW_HEIGHT = 30


def coefficients(analysis: Analysis) -> None:
    strongest, left_out = remember(
        "findings",
        pipeline.analysis_key(),
        lambda: (findings.by_strength(analysis), findings.left_out(analysis)),
        slow=pipeline.is_large(),
    )
    if strongest:
        st.markdown(_how_to_read(analysis, strongest[0]))
        left, right = st.columns([3, 2], gap="medium")
        with left:
            _table(analysis)
        with right:
            _forest(analysis, strongest)
    for message in left_out:
        st.info(message.markdown(), icon=":material/info:")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _likelihood(analysis)
    if analysis.status == Status.converged:
        with right:
            st.subheader(tr("The fitted equation"), anchor=False)
            st.latex(r"h_\theta(x) = \frac{1}{1 + e^{-z}}")
            height = 300 if len(analysis.terms) > 12 else None
            st.code(findings.equation(analysis), None, height=height or "content")
            st.caption(tr("Put a row's values in to get z. A level in brackets counts 1 or 0."))


def _how_to_read(analysis: Analysis, strongest: int) -> str:
    if len(analysis.terms) > len(analysis.design.recipe.input_names) + 1:
        return tr(
            "With polynomial terms a feature acts through several coefficients at once, so no "
            "single odds ratio tells its story: the Effect tab does."
        )
    general = tr(
        "An odds ratio above 1 raises the odds of the positive class; below 1 lowers them."
    )
    return f"{general} {findings.example_reading(analysis, strongest).markdown()}"


def _table(analysis: Analysis) -> None:
    columns = {
        "estimate": (tr("Coefficient"), tr("θ: the change in z for one unit of the term.")),
        "std_error": (tr("Std. error"), tr("How far the coefficient would vary between samples.")),
        "z": ("z", tr("The coefficient divided by its standard error.")),
        "p_value": ("p", tr("The chance of so large a z if the term had no effect.")),
        "odds_ratio": (tr("Odds ratio"), tr("e to the power of the coefficient.")),
        "odds_ratio_lower": (tr("95% from"), tr("The lower end of the odds ratio's interval.")),
        "odds_ratio_upper": (tr("95% to"), tr("The upper end of the odds ratio's interval.")),
    }
    shown = list(columns) if analysis.has_inference else ["estimate", "odds_ratio"]
    digits = {"z": "%.2f", "p_value": "%.2g"}
    config = {
        name: st.column_config.NumberColumn(title, help=about, format=digits.get(name, "%.4g"))
        for name, (title, about) in columns.items()
    }
    table: pd.DataFrame = analysis.coefficients[shown]
    st.dataframe(
        table,
        height="content" if len(table) <= ROWS_SHOWN else ROW_HEIGHT * (ROWS_SHOWN + 1),
        row_height=ROW_HEIGHT,
        column_config={"_index": st.column_config.TextColumn(tr("Term")), **config},
        placeholder="–",
        alt=tr("The coefficient of each term."),
    )
    if analysis.has_inference:
        st.caption(
            tr(
                "Coefficients are in the file's units. A small p says that chance alone would "
                "seldom give so large an effect."
            )
        )
    else:
        st.caption(
            tr(
                "Coefficients are in the file's units. A penalty pulls them towards 0 on purpose, "
                "so ordinary standard errors and p-values do not apply."
            )
        )
    references = [
        Message("{column} with {level}", column=feature.name, level=feature.levels[0])
        for feature in analysis.design.recipe.features
        if isinstance(feature, CategoryFeature) and feature.input_names
    ]
    if references:
        compared = Message("Levels are compared with a reference: {pairs}.", pairs=references)
        st.caption(compared.markdown())


def _forest(analysis: Analysis, strongest: list[int]) -> None:
    drawn = analysis.coefficients.iloc[sorted(strongest[:TERMS_DRAWN])]
    ratios = drawn[["odds_ratio", "odds_ratio_lower", "odds_ratio_upper"]].to_numpy().T
    show(forest(list(drawn.index), *ratios), "forest")
    if analysis.has_inference:
        st.caption(tr("Where a 95% interval crosses the line at 1, the term may have no effect."))
    else:
        st.caption(tr("A term on the line at 1 has no effect on the prediction."))
    if len(strongest) > TERMS_DRAWN:
        st.caption(tr("The {count} strongest terms are drawn.", count=TERMS_DRAWN))


def _likelihood(analysis: Analysis) -> None:
    if analysis.status not in (Status.converged, Status.quasi_separated):
        return
    fit = analysis.likelihood
    st.subheader(tr("Fit to the training rows"), anchor=False)
    figures = {
        tr("Log-likelihood"): f"{fit.log_likelihood:,.2f}",
        tr("McFadden's R²"): f"{fit.mcfadden:.3f}",
    }
    is_maximum = not (analysis.choices.lam or analysis.choices.firth)
    if is_maximum:
        figures |= {"AIC": f"{fit.aic:,.1f}", "BIC": f"{fit.bic:,.1f}"}
    with st.container(horizontal=True, gap="large"):
        for label, value in figures.items():
            st.metric(label, value, width="content")
    st.caption(
        tr("R² is 0 when the features add nothing and 1 when they predict every row surely.")
    )
    if not is_maximum:
        st.caption(tr("AIC, BIC and the likelihood-ratio test need a fit with no penalty."))
        return
    st.caption(tr("Of two models of the same rows, the one with the lower AIC or BIC is better."))
    if fit.degrees_of_freedom:
        st.markdown(
            tr(
                "Likelihood-ratio test: χ² = {statistic:,.2f} with {df} degrees of freedom, {p}.",
                statistic=fit.ratio_statistic,
                df=fit.degrees_of_freedom,
                p=f"p = {fit.ratio_p:.2g}" if fit.ratio_p > 1e-300 else "p < 1e-300",
            )
        )
        st.caption(tr("A small p says that the features together beat a model with none."))


def effects(analysis: Analysis) -> None:
    if analysis.status != Status.converged:
        st.info(tr("An effect can be drawn once every estimate is finite."))
        return
    features = analysis.design.recipe.features
    shown = min(state.settings().effect, len(features) - 1)
    left, right = st.columns([1, 3], gap="medium")
    with left:
        names = {index: feature.name for index, feature in enumerate(features)}
        controls.choice("effect", tr("Feature"), names, shown, lambda at: state.update(effect=at))
        st.markdown(tr("The chart shows how the probability changes with this feature alone."))
        if analysis.has_inference:
            st.caption(tr("The 95% interval is wide where there are few rows to go by."))
        else:
            st.caption(tr("A penalised fit has no confidence band."))
        held = [
            Message("{column} at {value}", column=other.name, value=_typical(other.typical))
            for other in features
            if other is not features[shown]
        ]
        if held:
            st.caption(Message("The others keep typical values: {held}.", held=held).markdown())
    curve = remember(
        "effect",
        (pipeline.analysis_key(), shown),
        lambda: effect(analysis, features[shown]),
        slow=pipeline.is_large(),
    )
    with right:
        show(effect_chart(features[shown], curve, analysis.model.event), "effect")


def _typical(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.6g}"
