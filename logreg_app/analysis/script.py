"""A short Python script that gives the Results page's numbers from the same file."""

from dataclasses import asdict

from logreg_app.analysis.result import Analysis
from logreg_app.design.choices import Choices
from logreg_app.design.features import CategoryFeature

# Values enter by repr alone, so a column name can never become code.
TEMPLATE = '''\
"""Reproduce a fit made in Logistic Regression Explorer.

Run it where the app is installed:  python analysis.py [data file]
"""

import sys

from logreg_app import DataError, FileFormat, analyze

sys.stdout.reconfigure(errors="backslashreplace")  # not every console can show every name

analysis = analyze(
    sys.argv[1] if len(sys.argv) > 1 else {file_name!r},
{arguments}
)

print("Status:", analysis.status)
print("Rows used:", analysis.rows_used)
print("Log-likelihood:", analysis.log_likelihood)
print(analysis.coefficients.to_string(float_format="{{:.8g}}".format))

try:
    held_out = analysis.cross_validate(folds={folds!r}, seed={seed!r})
except DataError as error:
    print(error)
else:
    print("Held out:", held_out.summary(threshold={threshold!r}))
'''


def python_script(
    analysis: Analysis,
    file_name: str,
    folds: int = 5,
    seed: int = 0,
    threshold: float = 0.5,
    decimal: str | None = None,
) -> str:
    """`decimal` is the mark that the user chose, if any. Else each column may have its own."""
    defaults = asdict(Choices())
    chosen = {
        key: value for key, value in asdict(analysis.choices).items() if value != defaults[key]
    }
    levelled = [f.name for f in analysis.design.recipe.features if isinstance(f, CategoryFeature)]
    if references := tuple(pair for pair in chosen.pop("references", ()) if pair[0] in levelled):
        chosen["references"] = references
    arguments = [f"{key}={plain(key, value)!r}" for key, value in chosen.items()]
    settings = (asdict(analysis.design.table.file_format) | {"decimal": decimal}).items()
    file_format = ", ".join(f"{key}={value!r}" for key, value in settings if value is not None)
    arguments.append(f"file_format=FileFormat({file_format})")
    return TEMPLATE.format(
        file_name=file_name,
        arguments="\n".join(f"    {argument}," for argument in arguments),
        folds=int(folds),
        seed=int(seed),
        threshold=float(threshold),
    )


def plain(key: str, value: object) -> object:
    """The value in the form that `analyze` takes."""
    if isinstance(value, tuple):
        return dict(value) if key == "references" else list(value)
    return float(value) if isinstance(value, float) else value  # numpy's repr needs an import
