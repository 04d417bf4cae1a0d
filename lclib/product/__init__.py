"""Fast matrix products for the WebAssembly Python, whose NumPy has no BLAS.

`install` points NumPy at the loops in loops.cpp. No Python object is replaced, so a call costs
nothing more, and it does not matter how or when `dot` was imported.
"""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_void_p, py_object
from functools import cache
from pathlib import Path

import numpy as np

BINARY = Path(__file__).with_name("loops.wasm")
REPLACE_LOOP = 30  # the place of PyUFunc_ReplaceLoopBySignature in NumPy's C API


class _Definition(ctypes.Structure):
    """The first fields of CPython's PyMethodDef."""

    _fields_ = [("name", c_char_p), ("function", c_void_p)]


@cache
def install() -> bool:
    """Speed up `@`, `np.matmul`, `np.dot` and `ndarray.dot`, and return whether that was possible.

    It is only for the pinned Pyodide, whose structures it knows.
    """
    try:
        loops = ctypes.CDLL(str(BINARY))
    except OSError:  # this browser has no vector instructions, so NumPy's loops stay
        return False

    def ours(name: str) -> c_void_p:
        return ctypes.cast(loops[name], c_void_p)

    def numpys(name: str) -> c_void_p:
        """Where our loop finds the one that it replaced, to hand back what it cannot speed up."""
        return c_void_p.in_dll(loops, f"numpys_{name}")

    opened = ctypes.PYFUNCTYPE(POINTER(c_void_p), py_object, c_char_p)
    capsule = np._core._multiarray_umath._UFUNC_API  # type: ignore[attr-defined]
    api = opened(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, None)
    replace = ctypes.PYFUNCTYPE(c_int, py_object, c_void_p, c_void_p, c_void_p)(api[REPLACE_LOOP])
    for dtype in map(np.dtype, ["float32", "float64"]):
        name, types = f"matmul_{dtype}", (c_int * 3)(*[dtype.num] * 3)
        replace(np.matmul, ours(name), types, ctypes.byref(numpys(name)))

    c_void_p.in_dll(loops, "ndarray").value = id(np.ndarray)
    function = np.dot.__wrapped__  # type: ignore[attr-defined]
    for name, builtin in {"dot_function": function, "dot_method": np.empty(0).dot}.items():
        # In a built-in function, the address of its definition follows the object's header.
        definition = POINTER(_Definition).from_address(id(builtin) + object.__basicsize__).contents
        numpys(name).value, definition.function = definition.function, ours(name)
    return True
