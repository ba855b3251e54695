"""The few things that Numba has no Python for, written as LLVM instructions."""

# mypy: disable-error-code="import-untyped, misc, name-defined, no-untyped-call, untyped-decorator"

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from ._records import PIECES

_WORD = ir.IntType(64)
_COUNTS = ir.VectorType(ir.IntType(16), 16)


def _on_word(result: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def typed(_context: Any, _bits: Any) -> Any:
        return result(types.int64), lambda _c, builder, _s, values: emit(builder, values[0])

    return intrinsic(typed)


def _lowest(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(_context: Any, builder: Any, _signature: Any, values: Any, result: Any) -> None:
    bits = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", bits, _WORD(0)))
    result.yield_(_lowest(builder, bits))
    builder.store(builder.and_(bits, builder.sub(bits, _WORD(1))), values[0])


size: Callable[[int], int] = _on_word(types.int64, lambda builder, bits: builder.ctpop(bits))
"""How many members a set of bits has."""
lowest: Callable[[int], int] = _on_word(types.int64, _lowest)
"""The first member of a set of bits."""
members: Callable[[int], range] = _on_word(_Members(), cgutils.alloca_once_value)
"""The members of a set of bits, for a ``for`` loop."""


def _nth(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    bits, n = values
    if "+bmi2" in context.codegen().magic_tuple()[2]:
        deposit = ir.FunctionType(_WORD, [_WORD, _WORD])
        deposit = cgutils.get_or_insert_function(builder.module, deposit, "llvm.x86.bmi.pdep.64")
        return _lowest(builder, builder.call(deposit, [builder.shl(_WORD(1), n), bits]))
    # Otherwise halve the word, with no branch to mispredict.
    member = _WORD(0)
    for width in (32, 16, 8, 4, 2, 1):
        below = builder.ctpop(builder.and_(builder.lshr(bits, member), _WORD(2**width - 1)))
        beyond = builder.icmp_signed(">=", n, below)
        member = builder.select(beyond, builder.add(member, _WORD(width)), member)
        n = builder.select(beyond, builder.sub(n, below), n)
    return member


def _typed_nth(_context: Any, _bits: Any, _n: Any) -> Any:
    return types.int64(types.int64, types.int64), _nth


nth = cast("Callable[[int, int], int]", intrinsic(_typed_nth))
"""A set's member by its place, from 0."""


def on_stack(dtype: np.dtype[Any], *, zeroed: bool = False) -> Callable[[], Any]:
    """A maker of scratch records. Each lasts until the function that made it returns."""

    def emit(context: Any, builder: Any, signature: Any, _values: Any) -> Any:
        with builder.goto_entry_block():
            room = builder.alloca(context.get_data_type(signature.return_type))
            room.align = 32
        if zeroed:
            cgutils.memset(builder, room, _WORD(dtype.itemsize), 0)
        return room

    def typed(_context: Any) -> Any:
        return from_dtype(dtype)(), emit

    return cast("Callable[[], Any]", intrinsic(typed))


def _copy(_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, values[0], values[1], _WORD(target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), emit) if target == source else None


copy = cast("Callable[[Any, Any], None]", intrinsic(_copy))
"""Overwrite one record with another of its type."""


def on_rows(vector: Any, result: Any, emit: Callable[[Any, Any, Any], Any]) -> Any:
    """An operation on two whole arrays of one fixed length at once, given their addresses."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arrays = zip(map(context.make_array, signature.args), values, strict=True)
        first, second = (
            builder.bitcast(array(context, builder, value).data, vector.as_pointer())
            for array, value in arrays
        )
        return emit(builder, first, second) or context.get_dummy_value()

    def typed(_context: Any, first: Any, second: Any) -> Any:
        return result(first, second), lower

    return intrinsic(typed)


def _subtract(builder: Any, target: Any, source: Any) -> None:
    for part in range(PIECES // _COUNTS.count):
        first, second = (builder.gep(counts, [_WORD(part)]) for counts in (target, source))
        left = builder.sub(builder.load(first, align=2), builder.load(second, align=2))
        builder.store(left, first, align=2)


def _assign(builder: Any, target: Any, source: Any) -> None:
    for part in range(PIECES // _COUNTS.count):
        first, second = (builder.gep(counts, [_WORD(part)]) for counts in (target, source))
        builder.store(builder.load(second, align=2), first, align=2)


subtract_counts: Callable[[Any, Any], None] = on_rows(_COUNTS, types.none, _subtract)
"""Take one count of every kind of piece from another."""
assign_counts: Callable[[Any, Any], None] = on_rows(_COUNTS, types.none, _assign)
"""Overwrite one count of every kind of piece with another."""
