"""From a CSV file to a logistic regression, by the same code that the pages run."""

from logreg_app.analysis.analyze import analyze
from logreg_app.analysis.result import Analysis
from logreg_app.errors import DataError, Question
from logreg_app.reader.table import FileFormat
from logreg_app.scoring.model import Model
from logreg_app.scoring.model_file import load_model, save_model

__all__ = [
    "Analysis",
    "DataError",
    "FileFormat",
    "Model",
    "Question",
    "analyze",
    "load_model",
    "save_model",
]
