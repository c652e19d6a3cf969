"""Whole files: each gives the right model, or one plain question."""

import pytest

from logreg_app import DataError, analyze
from logreg_app.design.features import NumberFeature
from tests.design.cases import (
    AWKWARD,
    AWKWARD_DIR,
    FIRST_TRY,
    FIRST_TRY_DIR,
    is_right,
    outcomes,
    question_of,
)
from tests.reference import CASES


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["file"])
def test_awkward_files(case):
    path, given = AWKWARD_DIR / case["file"], case["arguments"]
    if "refusal" in case["expect"]:
        with pytest.raises(DataError, match=case["column"]):
            analyze(path, **given)
        return
    question = question_of(path, **given)
    assert ("question" if question else "right") in case["expect"]
    if question:
        assert question.column == case["column"]
        assert f"“{case['column']}”" in str(question)
        assert str(question.titles[-1]).startswith("As written")
    assert "cases" not in case or any(is_right(end, case) for end in outcomes(path, **given))


@pytest.mark.parametrize("case", FIRST_TRY, ids=lambda case: case["file"])
def test_files_as_people_bring_them(case):
    path, given = FIRST_TRY_DIR / case["file"], {"target": case["target"]}
    question = question_of(path, **given)
    assert bool(question) == ("missing" in case.get("doubt", ""))
    analysis = analyze(path, **given | (question.answers[0] if question else {}))
    assert list(analysis.positive) in case["positive"]
    slopes = {f.name for f in analysis.design.recipe.features if isinstance(f, NumberFeature)}
    assert not slopes & set(case.get("not_slopes", ()))


def test_at_most_one_clean_file_in_ten_gets_a_question(reference):
    targets = {reference / case["file"]: case["target"] for case in CASES.values()}
    targets |= {FIRST_TRY_DIR / c["file"]: c["target"] for c in FIRST_TRY if "doubt" not in c}
    asked = [path.name for path, target in targets.items() if question_of(path, target=target)]
    assert len(asked) <= len(targets) / 10, asked
