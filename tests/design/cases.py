"""Files with the result that each must give. Only the made-up ones live in the project."""

import json
from pathlib import Path

import pytest

from logreg_app import DataError, Question, analyze
from tests.reference import REFERENCE_DIR


def _cases(path):
    return json.loads(path.read_bytes()) if path and path.exists() else []


AWKWARD_DIR = Path(__file__).parent / "awkward"
FIRST_TRY_DIR = REFERENCE_DIR and REFERENCE_DIR.parent / "first-try"
AWKWARD = _cases(AWKWARD_DIR / "cases.json")
FIRST_TRY = _cases(FIRST_TRY_DIR and FIRST_TRY_DIR / "cases.json")
MODELLING = _cases(REFERENCE_DIR and REFERENCE_DIR / "modelling.json")


def is_right(analysis, case):
    slopes = case.get("slope", {})
    return (
        analysis is not None
        and analysis.cases == case["cases"]
        and analysis.log_likelihood == pytest.approx(case["log_likelihood"])
        and {n: analysis.coefficients["estimate"][n] for n in slopes} == pytest.approx(slopes)
    )


def question_of(source, **given):
    try:
        analyze(source, **given)
    except Question as question:
        return question
    return None


def outcomes(source, **given):
    """Where each chain of answers ends: at an analysis, or at None for a refusal."""
    try:
        yield analyze(source, **given)
    except Question as question:
        for answer in question.answers:
            assert given | answer != given, "this answer settles nothing"
            yield from outcomes(source, **given | answer)
    except DataError:
        yield None
