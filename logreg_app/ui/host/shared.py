"""Results from built-in data, kept for all visitors: a class on one link asks for the same ones.

They are kept pickled, so their size is known and no visitor can change another's copy.
"""

import pickle
from collections.abc import Callable, Hashable
from threading import Lock
from typing import TypeVar, cast

T = TypeVar("T")

MOST_BYTES = 32 * 2**20
MOST_RESULTS = 2000
LARGEST = MOST_BYTES // 16

_kept: dict[Hashable, bytes] = {}  # the last one used comes last
_lock = Lock()


def result(key: Hashable, compute: Callable[[], T]) -> T:
    with _lock:
        if packed := _kept.pop(key, None):
            _kept[key] = packed
            return cast(T, pickle.loads(packed))
    value = compute()
    if len(packed := pickle.dumps(value)) <= LARGEST:
        with _lock:
            _kept[key] = packed
            while len(_kept) > MOST_RESULTS or sum(map(len, _kept.values())) > MOST_BYTES:
                del _kept[next(iter(_kept))]
    return value
