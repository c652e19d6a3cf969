from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from logreg.cached import cached_property
from tests.test_imports import SOURCES, imports


def test_one_objects_work_does_not_wait_for_anothers_and_is_done_once():
    together = Barrier(2)

    class Model:
        @cached_property
        def checks(self):
            return [together.wait(10)]

    models = Model(), Model()
    with ThreadPoolExecutor(2) as pool:
        first = list(pool.map(lambda model: model.checks, models))
    assert sorted(first) == [[0], [1]]
    assert models[0].checks is first[0]


def test_no_module_uses_the_one_with_a_shared_lock():
    assert not [module for module in SOURCES if "functools.cached_property" in imports(module)]
