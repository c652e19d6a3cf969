"""Run every check that applies to a fit."""

from collections.abc import Iterator

from logreg.interrupt import checkpoint
from logreg_app.analysis.checks.bend import check_bends
from logreg_app.analysis.checks.calibration import check_calibration
from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.checks.events import check_events
from logreg_app.analysis.checks.influence import check_influence
from logreg_app.analysis.checks.overlap import check_overlap
from logreg_app.analysis.cures import leave_out
from logreg_app.analysis.findings import explain
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.separation import giveaways
from logreg_app.limits import need_memory
from logreg_app.text import Message

NEED_INFERENCE = {
    "overlap": check_overlap,
    "bend": check_bends,
    "influence": check_influence,
    "calibration": check_calibration,
}


def run_checks(fitted: Fitted) -> Iterator[Check]:
    # A penalty hides separation, which the plain fit reports by itself.
    if (fitted.choices.firth or fitted.choices.lam) and (cause := giveaways(fitted.design)):
        cure = leave_out(fitted.choices, *cause.giveaways)
        sentence = explain(cause, fitted.cases)
        yield Check("giveaway", Verdict.found, sentence, undermines=True, cure=cure)
    need_memory(2 * fitted.design.X.nbytes)  # for X with a curve added, or each row's influence
    for name, check in NEED_INFERENCE.items():
        checkpoint()
        if fitted.has_inference:
            yield check(fitted)
        else:
            why = Message("This check needs finite estimates from a fit with λ = 0.")
            yield Check(name, Verdict.skipped, why)
    yield check_events(fitted)
