"""What must hold of the exercises of every lesson."""

import re

import numpy as np
import pytest

from logreg_app.lessons import exercises
from logreg_app.settings import links
from logreg_app.settings.schema import Settings
from logreg_app.text import LANGUAGES, language
from logreg_app.text.lessons import calculation_words, challenge_words, experiment_words, passage
from tests.lessons.context import Stage

PAGES = sorted(exercises.LESSONS)
EXPERIMENTS = [(page, name) for page in PAGES for name in exercises.of(page).experiments]
CHALLENGES = [(page, name) for page in PAGES for name in exercises.of(page).challenges]
EMPTY_SLOT = re.compile(r"<\w+>")


def in_each_language(words):
    for code in LANGUAGES:
        token = language.set(code)
        try:
            result = words()
        finally:
            language.reset(token)
        yield result


def test_names_are_unique_and_all_fit_in_the_address():
    names = tuple(name for page in PAGES for name in exercises.names(page))
    assert len(set(names)) == len(names)
    assert links.read(links.write(Settings(done=names))).settings.done == names


@pytest.mark.parametrize(("page", "name"), EXPERIMENTS + CHALLENGES)
def test_the_controls_and_a_link_allow_the_setup(page, name):
    asked = exercises.of(page)
    setup = asked.challenges[name].setup if name in asked.challenges else asked.experiments[name]
    settings = Settings(experiment=name, **setup)
    assert links.read(links.write(settings)).settings == settings


@pytest.mark.parametrize(("page", "name"), EXPERIMENTS)
def test_one_option_is_right_and_each_other_has_a_reason_of_its_own(page, name):
    right = set()
    for words in in_each_language(lambda: experiment_words(page, name)):
        reasons = [option.why_wrong for option in words.options]
        assert len(set(reasons)) == len(reasons) > 1
        assert not any("\n" in option.text for option in words.options)
        right.add((reasons.index(""), len(reasons)))
    assert len(right) == 1


@pytest.mark.parametrize(("page", "name"), CHALLENGES)
def test_a_challenge_starts_unsolved_and_other_data_voids_it(page, name):
    challenge = exercises.of(page).challenges[name]
    settings = Settings(experiment=name, **challenge.setup)
    reading = challenge.check(Stage(settings))
    assert not reading.met
    assert challenge.is_intact(settings)
    assert challenge.is_intact(settings.changed(cost_tab="row", language="zh"))
    assert not challenge.is_intact(settings.changed(data="penguins", seed=77))
    for words in in_each_language(lambda: challenge_words(page, name, **reading.values)):
        assert not EMPTY_SLOT.search(words.standing + words.success)
    assert not EMPTY_SLOT.search(challenge_words(page, name).task)


@pytest.mark.parametrize("page", PAGES)
def test_a_calculation_is_fresh_and_no_slip_passes_for_the_answer(page):
    sums = [exercises.of(page).calculation(np.random.default_rng(seed)) for seed in range(300)]
    assert len({problem.answer for problem in sums}) > 10
    for problem in sums:
        assert problem.is_right(problem.answer)
        assert not any(map(problem.is_right, problem.slips.values()))

    def all_words():
        slips = [passage(page, f"slip_{name}", **problem.values) for name in problem.slips]
        return " ".join([*calculation_words(page, **problem.values), *slips])

    assert not any(map(EMPTY_SLOT.search, in_each_language(all_words)))
