"""Explicit vectors for kernels: a value of n float32 lanes that lives in registers.

    p = load(P, u, 0, 32)               # P[u, 0:32]; the lane count is a compile-time constant
    store(P, u, 0, fma(e, q, p))        # P[u, 0:32] = e * q + p; scalars are broadcast
    total(p * q)                        # the sum of the lanes

LLVM splits a vector into the registers that the CPU has. The order of every operation is fixed,
so unlike fastmath this gives the same bits with AVX2 as with AVX-512. Matrices come from
`aligned`, whose rows are whole cache lines. Nothing here checks bounds.
"""

import operator
import platform
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from factorscope.arrays import Floats

LANES = 16  # float32 values in a cache line
_INT = ir.IntType(32)
_ADDRESS = ir.IntType(8).as_pointer()


def padded(columns: int) -> int:
    """The row width that holds `columns` values in whole cache lines."""
    return -(-columns // LANES) * LANES


def aligned(rows: int, columns: int) -> Floats:
    """Float32 zeros of `padded(columns)` columns, whose rows begin on a cache line."""
    size = rows * padded(columns)
    memory = np.zeros(size + LANES, np.float32)
    start = -memory.ctypes.data // memory.itemsize % LANES
    return memory[start : start + size].reshape(rows, padded(columns))


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Vector({lanes})")

    def llvm(self) -> Any:
        return ir.VectorType(ir.FloatType(), self.lanes)


def _model(manager: Any, vector: Vector) -> Any:
    return models.PrimitiveModel(manager, vector, vector.llvm())


register_model(Vector)(_model)


def _instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    """`typer` maps argument types to (signature, the function that emits the instructions)."""
    return cast(Callable[..., Any], intrinsic(prefer_literal=True)(typer))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _lanes(builder: Any, vector: Any, chosen: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(chosen))(list(chosen)))


def _vectors(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """The arguments as vectors of the result's type: scalars are broadcast."""
    result = signature.return_type

    def vector(kind: Any, value: Any) -> Any:
        if isinstance(kind, Vector):
            return value
        scalar = context.cast(builder, value, kind, types.float32)
        first = builder.insert_element(result.llvm()(ir.Undefined), scalar, _INT(0))
        return _lanes(builder, first, [0] * result.lanes)

    return list(map(vector, signature.args, args))


def _address(context: Any, builder: Any, signature: Any, args: Any, pointer: Any) -> Any:
    """The address of `matrix[row, column]`, which are the first three arguments."""
    kind = signature.args[0]
    matrix = context.make_array(kind)(context, builder, args[0])
    index = [context.cast(builder, args[k], signature.args[k], types.intp) for k in (1, 2)]
    return builder.bitcast(cgutils.get_item_pointer(context, builder, kind, matrix, index), pointer)


def _is_matrix(kind: Any) -> bool:
    return (kind.dtype, kind.ndim, kind.layout) == (types.float32, 2, "C")


@_instruction
def load(_: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    """`matrix[row, column : column + lanes]`."""
    if not (_is_matrix(matrix) and isinstance(lanes, types.IntegerLiteral)):
        return None
    vector = Vector(lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, vector.llvm().as_pointer())
        return builder.load(address, align=4)

    return vector(matrix, row, column, lanes), emit


@_instruction
def store(_: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    """`matrix[row, column : column + lanes] = vector`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, vector.llvm().as_pointer())
        builder.store(args[3], address, align=4)

    return (types.void(matrix, row, column, vector), emit) if _is_matrix(matrix) else None


@_instruction
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Begin to bring the cache line of `matrix[row, column]` in."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, _ADDRESS)
        # For reading, into all levels of the data cache.
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.void(matrix, row, column), emit


@_instruction
def full(_: Any, value: Any, lanes: Any) -> Any:
    """A vector with `value` in every lane."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _vectors(context, builder, signature, args[:1])[0]

    return Vector(lanes.literal_value)(value, lanes), emit


@_instruction
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, rounded once. `c` is a vector; `a` and `b` may be scalars."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = _vectors(context, builder, signature, args)
        return _call(builder, f"llvm.fmuladd.v{c.lanes}f32", c.llvm(), *operands)

    return c(a, b, c), emit


def _fold(builder: Any, vector: Any) -> Any:
    starts = range(0, vector.type.count, LANES)
    lines = [_lanes(builder, vector, range(start, start + LANES)) for start in starts]
    while len(lines) > 1:
        lines = [*lines[2:], builder.fadd(lines[0], lines[1])]
    return lines[0]


@_instruction
def fold(_: Any, vector: Any) -> Any:
    """The sum of a vector's cache lines: a vector of LANES lanes with the same total."""
    return Vector(LANES)(vector), lambda context, builder, signature, args: _fold(builder, args[0])


@_instruction
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, pairwise."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = _fold(builder, args[0])
        for half in (8, 4, 2, 1):
            low, high = (_lanes(builder, value, range(k, k + half)) for k in (0, half))
            value = builder.fadd(low, high)
        return builder.extract_element(value, _INT(0))

    return types.float32(vector), emit


def _arithmetic(symbol: Callable[..., Any], instruction: str) -> None:
    """Make an operator work lane by lane, between two vectors or a vector and a scalar."""

    def result(a: Any, b: Any) -> Any:
        return next((kind for kind in (a, b) if isinstance(kind, Vector)), None)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*_vectors(context, builder, signature, args))

    type_callable(symbol)(lambda _: result)
    for operands in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(symbol, *operands)(emit)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")


@_instruction
def flush_denormals(_: Any, on: Any) -> Any:
    """Treat numbers below 1e-38 as zero in this thread, or stop doing so.

    A strong penalty drives unused factors there, and x86 processors are slow at them.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        if platform.machine().lower() not in ("x86_64", "amd64"):
            return
        slot, flags = cgutils.alloca_once(builder, _INT), 0x8040  # flush results, and operands
        _call(builder, "llvm.x86.sse.stmxcsr", ir.VoidType(), builder.bitcast(slot, _ADDRESS))
        others = builder.and_(builder.load(slot), _INT(~flags))
        builder.store(builder.or_(others, builder.select(args[0], _INT(flags), _INT(0))), slot)
        _call(builder, "llvm.x86.sse.ldmxcsr", ir.VoidType(), builder.bitcast(slot, _ADDRESS))

    return types.void(types.boolean), emit
