"""What a student is asked in each lesson. A lesson's module holds its numbers and checkers, as
EXERCISES; the words are passages of its text. Start at kinds.py."""

from importlib import import_module
from pkgutil import iter_modules

from logreg_app.lessons.exercises.kinds import Exercises

LESSONS = {module.name for module in iter_modules(__path__)} - {"kinds"}


def of(page: str) -> Exercises:
    return import_module(f"{__name__}.{page}").EXERCISES


def names(page: str) -> tuple[str, ...]:
    """What the setting `done` calls a lesson's exercises. The calculation has the page's name."""
    return *of(page).experiments, *of(page).challenges, page
