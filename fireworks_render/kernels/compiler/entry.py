"""The way into a kernel: a C function that takes the arguments as one Python tuple.

Numba's own needs Numba at run time. This one uses only Python's stable C API, and reads arrays
through the buffer protocol. An argument that does not fit raises, and the kernel is not run.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

from fireworks_render.kernels.loader import ENTRY_NAME

POINTER, SIZE = cgutils.voidptr_t, cgutils.intp_t
INT, LONG, DOUBLE, NOTHING = ir.IntType(32), ir.IntType(64), ir.DoubleType(), ir.VoidType()

# Py_buffer, and the numbers of the fields that are read.
BUFFER = ir.LiteralStructType(
    [POINTER, POINTER, SIZE, SIZE, INT, INT, POINTER, SIZE.as_pointer(), *[POINTER] * 3]
)
DATA, ITEM_BYTES, DIMENSIONS, SHAPE = 0, 3, 5, 7
C_CONTIGUOUS = 0x38  # PyBUF_C_CONTIGUOUS


def entry_module(compiled: Any) -> Any:
    """An LLVM module whose one function calls a compiled function, without the GIL."""
    context, signature = compiled.target_context, compiled.signature
    module = context.create_module(ENTRY_NAME)
    function = ir.Function(module, ir.FunctionType(POINTER, [POINTER]), ENTRY_NAME)
    entry = _Entry(context, ir.IRBuilder(function.append_basic_block()))
    arguments = entry.items(function.args[0], signature.args)
    thread = entry.call("PyEval_SaveThread", POINTER)
    _, result = context.call_internal_no_propagate(
        entry.builder, compiled.fndesc, signature, arguments
    )
    entry.call("PyEval_RestoreThread", NOTHING, thread)
    entry.builder.ret(entry.to_python(result, signature.return_type))
    return module


class _Entry:
    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder
        self._buffer = builder.alloca(BUFFER)

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, arguments)

    def items(self, sequence: Any, kinds: Any) -> list[Any]:
        """The values in a Python tuple."""
        self._require(self.call("PyTuple_Size", SIZE, sequence), SIZE(len(kinds)))
        return [
            self._value(self.call("PyTuple_GetItem", POINTER, sequence, SIZE(index)), kind)
            for index, kind in enumerate(kinds)
        ]

    def to_python(self, value: Any, kind: Any) -> Any:
        builder, numbers = self.builder, [(value, kind)]
        if isinstance(kind, types.BaseTuple):
            numbers = list(zip(cgutils.unpack_tuple(builder, value), kind, strict=True))
        elif kind == types.none:
            numbers = []
        if not all(isinstance(kind, types.Integer | types.Boolean) for _, kind in numbers):
            raise TypeError(f"a kernel cannot return {kind}")
        longs = [self.context.cast(builder, *number, types.int64) for number in numbers]
        layout = self.context.insert_const_string(builder.module, "L" * len(longs))
        variadic = ir.FunctionType(POINTER, [POINTER], var_arg=True)
        build = cgutils.get_or_insert_function(builder.module, variadic, "Py_BuildValue")
        return builder.call(build, [layout, *longs])

    def _value(self, item: Any, kind: Any) -> Any:
        if isinstance(kind, types.BaseTuple):
            return self.context.make_tuple(self.builder, kind, self.items(item, kind))
        if isinstance(kind, types.Array):
            return self._array(item, kind)
        if isinstance(kind, types.Float):
            number = self.call("PyFloat_AsDouble", DOUBLE, item)
            number = self.context.cast(self.builder, number, types.float64, kind)
        elif kind == types.boolean:
            number = self.builder.trunc(self.call("PyObject_IsTrue", INT, item), cgutils.bool_t)
        else:
            number = self.call("PyLong_AsLongLong", LONG, item)
            number = self.context.cast(self.builder, number, types.int64, kind)
        self._require(self.call("PyErr_Occurred", POINTER), POINTER(None))
        return number

    def _array(self, item: Any, kind: Any) -> Any:
        """The caller's tuple keeps the array alive, so its buffer is released at once."""
        context, builder = self.context, self.builder
        status = self.call("PyObject_GetBuffer", INT, item, self._buffer, INT(C_CONTIGUOUS))
        self._require(status, INT(0))
        data, item_bytes, dimensions, sides = (
            builder.load(cgutils.gep_inbounds(builder, self._buffer, 0, field))
            for field in (DATA, ITEM_BYTES, DIMENSIONS, SHAPE)
        )
        array = context.make_array(kind)(context, builder)
        itemsize = SIZE(context.get_abi_sizeof(array.data.type.pointee))
        self._require(item_bytes, itemsize)
        self._require(dimensions, INT(kind.ndim))
        shape = [builder.load(builder.gep(sides, [INT(axis)])) for axis in range(kind.ndim)]
        self.call("PyBuffer_Release", NOTHING, self._buffer)
        strides = [itemsize]
        for side in shape[:0:-1]:
            strides.insert(0, builder.mul(strides[0], side))
        data = builder.bitcast(data, array.data.type)
        populate_array(array, data, shape, strides, itemsize, meminfo=None)
        return array._getvalue()

    def _require(self, found: Any, expected: Any) -> None:
        """Return to Python unless two values are equal, with its exception or else a TypeError."""
        builder = self.builder
        with builder.if_then(builder.icmp_unsigned("!=", found, expected), likely=False):
            with builder.if_then(cgutils.is_null(builder, self.call("PyErr_Occurred", POINTER))):
                self.call("PyErr_BadArgument", INT)
            builder.ret(POINTER(None))
