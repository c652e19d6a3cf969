"""Long work asks often whether it is still wanted, and ends when the answer is no."""

import numpy as np
import pytest

import logreg
from logreg.interrupt import checking
from logreg.solver import design_matrix
from logreg.solver.lambda_path import fit_path
from logreg.stats.inference import uncertainty
from logreg.stats.influence import influence
from logreg.stats.profile import Profile
from tests.logreg.oracles import draw_labels

rng = np.random.default_rng(0)
X = rng.normal(size=(12_000, 70))
X[:, -1] = X[:, 0]
Y = draw_labels(rng, X[:, 0])
FIT = logreg.fit(X, Y)
JOBS = {
    "fit": lambda: logreg.fit(X, Y),
    "small": lambda: logreg.fit(X[:100, :3], Y[:100]),
    "separated": lambda: logreg.fit(X, X[:, 1] > 0),
    "l1": lambda: logreg.fit(X, Y, 1, penalty="l1"),
    "path": lambda: fit_path(X, Y, [1, 2, 3, 4]),
    "firth": lambda: logreg.firth(X, Y),
    "softmax": lambda: logreg.fit_softmax(X, Y + (X[:, 1] > 0)),
    "uncertainty": lambda: uncertainty(FIT, X),
    "influence": lambda: influence(FIT, X, Y),
    "test": lambda: Profile(FIT, X, Y).test([1]),
    "intervals": lambda: Profile(FIT, X, Y).intervals(),
}


class UnwantedError(Exception):
    pass


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("patience", [0, 4])
def test_a_check_that_raises_ends_the_work(job, patience):
    answers = iter(range(patience))

    def check():
        if next(answers, None) is None:
            raise UnwantedError

    with pytest.raises(UnwantedError), checking(check):
        JOBS[job]()


def test_qr_takes_a_bounded_piece_between_checks(monkeypatch):
    events, qr = [], np.linalg.qr
    monkeypatch.setattr(design_matrix, "MOST_QR_CELLS", 7000)
    monkeypatch.setattr(np.linalg, "qr", lambda a, mode: events.append(a.size) or qr(a, mode))
    with checking(lambda: events.append(0)):
        logreg.fit(X[:2000], Y[:2000])
    assert 0 < max(np.add(events[1:], events[:-1])) <= 7000 + 71**2
