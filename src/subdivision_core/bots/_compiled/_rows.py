"""Arithmetic on whole rows of the network's weights, written as LLVM instructions."""

# mypy: disable-error-code="import-untyped"

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from ...fast._machine import on_rows

LANES = 32
_ROW = ir.VectorType(ir.FloatType(), LANES)


def _add_row(builder: Any, target: Any, source: Any) -> None:
    added = builder.fadd(builder.load(target, align=4), builder.load(source, align=4))
    builder.store(added, target, align=4)


def _rectified_dot(builder: Any, inputs: Any, weights: Any) -> Any:
    row, zeros = builder.load(inputs, align=4), _ROW(None)
    row = builder.select(builder.fcmp_ordered(">", row, zeros), row, zeros)
    row = builder.fmul(row, builder.load(weights, align=4))
    # Summed by halves, in one fixed order, so that every machine gets the same number.
    for half in (16, 8, 4, 2, 1):
        swapped = ir.VectorType(ir.IntType(32), LANES)([lane ^ half for lane in range(LANES)])
        row = builder.fadd(row, builder.shuffle_vector(row, row, swapped))
    return builder.extract_element(row, ir.IntType(32)(0))


add_row: Callable[[Any, Any], None] = on_rows(_ROW, types.none, _add_row)
"""Add one row of floats to another."""
rectified_dot: Callable[[Any, Any], float] = on_rows(_ROW, types.float32, _rectified_dot)
"""The weighted sum of a row's positive numbers."""
