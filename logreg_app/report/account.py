"""What was modelled and how well it fits, in sentences and figures."""

from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.wording import p_phrase
from logreg_app.text import Message, tr


def what_is_modelled(fitted: Fitted) -> list[Message]:
    design, choices = fitted.design, fitted.choices
    event = Message("{target} is {positive}", target=design.target, positive=design.positive)
    rows = Message(
        "{used:,} of {read:,} rows", used=design.row_counts.used, read=design.row_counts.read
    )
    if choices.counting:
        rows = Message("{cases:,} cases in {rows}", cases=fitted.cases, rows=rows)
    if choices.has_events:
        event = Message("a case is counted in {target}", target=design.target)
    sentences = [
        Message(
            "The model gives the probability that {event}, from {rows}.", event=event, rows=rows
        )
    ]
    if choices.firth:
        sentences.append(Message("It is fitted with Firth's correction."))
    if choices.lam:
        figures = {"norm": int(choices.penalty[1]), "lam": choices.lam}
        sentences.append(Message("It has an L{norm} penalty with λ = {lam:g}.", **figures))
    return sentences


def fit_figures(fitted: Fitted) -> dict[str, str]:
    fit = fitted.likelihood
    figures = {
        tr("Log-likelihood"): f"{fit.log_likelihood:,.2f}",
        tr("McFadden's R²"): f"{fit.mcfadden:.3f}",
    }
    if fitted.is_maximum_likelihood:
        figures |= {"AIC": f"{fit.aic:,.1f}", "BIC": f"{fit.bic:,.1f}"}
    return figures


def overall_test(fitted: Fitted) -> str | None:
    fit = fitted.likelihood
    if not (fitted.is_maximum_likelihood and fit.degrees_of_freedom):
        return None
    return tr(
        "Likelihood-ratio test against a model with no features: χ² = {statistic:,.2f}, "
        "df = {df}, {p}.",
        statistic=fit.ratio_statistic,
        df=fit.degrees_of_freedom,
        p=p_phrase(fit.ratio_p),
    )
