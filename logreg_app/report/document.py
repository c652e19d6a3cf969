"""The report: one HTML file that holds all it needs, and fetches nothing."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

import pandas as pd

from logreg_app.analysis import findings
from logreg_app.analysis.checks.check import Check
from logreg_app.analysis.cross_validation import validate
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.handover.methods import methods
from logreg_app.errors import DataError
from logreg_app.report import account, sections
from logreg_app.report.markup import ASSETS, TABLE_STYLE, Markup, tag
from logreg_app.report.sections import paragraph
from logreg_app.text import language, tr

POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
)


def report(
    fitted: Fitted,
    tests: pd.DataFrame,
    checks: Sequence[Check],
    source: str,
    folds: int,
    seed: int,
    threshold: float,
) -> str:
    parts: dict[str, Iterable[Markup]] = {tr("The data"): sections.rows_used(fitted)}
    validation = None
    if fitted.can_predict:
        try:
            validation = validate(fitted, folds, seed)
            quality: Iterable[Markup] = sections.held_out(fitted, validation, threshold)
        except DataError as error:
            quality = [paragraph([error.message])]
        parts |= {
            tr("Odds ratios"): sections.odds_ratios(fitted, checks),
            tr("What matters"): sections.what_matters(fitted, tests),
            tr("Checks"): sections.check_list(checks),
            tr("Effect"): sections.effects(fitted, tests),
            tr("Held-out quality"): quality,
        }
    parts[tr("Methods")] = [paragraph(methods(fitted, validation))]

    title = tr("Logistic regression of {target}", target=fitted.design.target)
    origin = " · ".join(filter(None, (source, tr("Logistic Regression Explorer"))))
    body = [tag("h1", title), tag("p", origin, class_="small")]
    body.append(paragraph(account.what_is_modelled(fitted)))
    if trouble := findings.trouble(fitted):
        body.append(paragraph([trouble], class_="warning"))
    for heading, part in parts.items():
        if content := list(part):
            body.append(tag("section", tag("h2", heading), *content))
    return _page(title, body, has_charts=fitted.can_predict)


def _page(title: str, body: Sequence[Markup], has_charts: bool) -> str:
    style = Markup(TABLE_STYLE + (ASSETS / "report.css").read_text(encoding="utf-8"))
    needed = files("plotly") / "package_data" / "plotly.min.js", ASSETS / "charts.js"
    scripts = (tag("script", Markup(file.read_text("utf-8"))) for file in needed if has_charts)
    head = tag("head", HEAD, tag("title", title), tag("style", style))
    return "<!doctype html>\n" + tag(
        "html", head, tag("body", *body, *scripts), lang=language.get()
    )
