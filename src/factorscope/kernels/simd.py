"""Explicit vectors for kernels: a value of whole cache lines of float32, which lives in registers.

    p = load(P, u, 0, 32)               # P[u, 0:32]; the lane count is a compile-time constant
    store(P, u, 0, fma(e, q, p))        # P[u, 0:32] = e * q + p; scalars are broadcast
    dot(p, q)                           # p·q

LLVM splits each line into the registers that the CPU has. The order of every operation is fixed,
so unlike fastmath this gives the same bits with AVX2 as with AVX-512. Matrices come from
`aligned`, whose rows are whole cache lines. Nothing here checks bounds.
"""

import operator
import platform
from collections.abc import Callable, Iterable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from factorscope.arrays import Floats
from factorscope.kernels.compiler import inlined

LANES = 16  # float32 values in a cache line
_INT = ir.IntType(32)
_LINE = ir.VectorType(ir.FloatType(), LANES)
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
    """To LLVM, an array of lines: one long vector of odd length would be taken apart in loops."""

    def __init__(self, lanes: int) -> None:
        self.lines = lanes // LANES
        super().__init__(f"Vector({lanes})")


def _model(manager: Any, vector: Vector) -> Any:
    return models.PrimitiveModel(manager, vector, ir.ArrayType(_LINE, vector.lines))


register_model(Vector)(_model)


def _instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    """`typer` maps argument types to (signature, the function that emits the instructions)."""
    return cast(Callable[..., Any], intrinsic(prefer_literal=True)(typer))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _fma(builder: Any, *lines: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{LANES}f32", _LINE, *lines)


def _lanes(builder: Any, line: Any, chosen: Any) -> Any:
    return builder.shuffle_vector(line, line, ir.VectorType(_INT, len(chosen))(list(chosen)))


def _lines(context: Any, builder: Any, kinds: Any, args: Any, count: int) -> Iterable[Any]:
    """For each of `count` lines, that line of every argument; a scalar fills all of its lanes."""

    def split(kind: Any, value: Any) -> Any:
        if isinstance(kind, Vector):
            return cgutils.unpack_tuple(builder, value)
        scalar = context.cast(builder, value, kind, types.float32)
        first = builder.insert_element(_LINE(ir.Undefined), scalar, _INT(0))
        return [_lanes(builder, first, [0] * LANES)] * count

    return zip(*map(split, kinds, args), strict=True)


def _line_by_line(operation: Callable[..., Any]) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lines = _lines(context, builder, signature.args, args, signature.return_type.lines)
        return cgutils.pack_array(builder, [operation(builder, *line) for line in lines], _LINE)

    return emit


def _addresses(context: Any, builder: Any, signature: Any, args: Any, count: int) -> list[Any]:
    """Those of `count` lines from `matrix[row, column]`, which are the first three arguments."""
    kind = signature.args[0]
    matrix = context.make_array(kind)(context, builder, args[0])
    index = [context.cast(builder, args[k], signature.args[k], types.intp) for k in (1, 2)]
    first = cgutils.get_item_pointer(context, builder, kind, matrix, index)
    return [
        builder.gep(builder.bitcast(first, _LINE.as_pointer()), [_INT(k)]) for k in range(count)
    ]


def _is_matrix(kind: Any) -> bool:
    return (kind.dtype, kind.ndim, kind.layout) == (types.float32, 2, "C")


@_instruction
def load(_: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    """`matrix[row, column : column + lanes]`."""
    if not (_is_matrix(matrix) and isinstance(lanes, types.IntegerLiteral)):
        return None
    vector = Vector(lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        addresses = _addresses(context, builder, signature, args, vector.lines)
        return cgutils.pack_array(builder, [builder.load(at, align=4) for at in addresses], _LINE)

    return vector(matrix, row, column, lanes), emit


@_instruction
def store(_: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    """`matrix[row, column : column + lanes] = vector`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for k, at in enumerate(_addresses(context, builder, signature, args, vector.lines)):
            builder.store(builder.extract_value(args[3], k), at, align=4)

    return (types.void(matrix, row, column, vector), emit) if _is_matrix(matrix) else None


@_instruction
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Begin to bring the cache line of `matrix[row, column]` in."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(*_addresses(context, builder, signature, args, 1), _ADDRESS)
        # For reading, into all levels of the data cache.
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.void(matrix, row, column), emit


@_instruction
def full(_: Any, value: Any, lanes: Any) -> Any:
    """A vector with `value` in every lane."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    return Vector(lanes.literal_value)(value, lanes), _line_by_line(lambda _, line, __: line)


@_instruction
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, rounded once. `c` is a vector; `a` and `b` may be scalars."""
    return c(a, b, c), _line_by_line(_fma)


@_instruction
def products(_: Any, a: Any, b: Any) -> Any:
    """`a * b` with its lines added up: one line, whose `total` is the dot product."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums: list[Any] = []  # two, so that neither waits for the other
        for pair in _lines(context, builder, signature.args, args, a.lines):
            sums.append(builder.fmul(*pair) if len(sums) < 2 else _fma(builder, *pair, sums.pop(0)))
        line = builder.fadd(*sums) if len(sums) == 2 else sums[0] if sums else _LINE(None)
        return cgutils.pack_array(builder, [line])

    return Vector(LANES)(a, b), emit


@_instruction
def total(_: Any, line: Any) -> Any:
    """The sum of one line's lanes, pairwise."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (value,) = cgutils.unpack_tuple(builder, args[0])
        for half in (8, 4, 2, 1):
            low, high = (_lanes(builder, value, range(k, k + half)) for k in (0, half))
            value = builder.fadd(low, high)
        return builder.extract_element(value, _INT(0))

    return types.float32(line), emit


@inlined
def dot(a: Any, b: Any) -> Any:
    return total(products(a, b))


def _arithmetic(symbol: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    """Make an operator work lane by lane, between two vectors or a vector and a scalar."""

    def result(a: Any, b: Any) -> Any:
        return next((kind for kind in (a, b) if isinstance(kind, Vector)), None)

    type_callable(symbol)(lambda _: result)
    for operands in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(symbol, *operands)(_line_by_line(instruction))


_arithmetic(operator.add, ir.IRBuilder.fadd)
_arithmetic(operator.mul, ir.IRBuilder.fmul)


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
