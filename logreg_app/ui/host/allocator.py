"""Hand freed memory back to the system, so that the size of the process is what it really holds."""

import ctypes
import gc
import platform

import pyarrow as pa


def release_unused() -> None:
    gc.collect()
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
