"""Making a kernel's machine code callable. This needs LLVM's linker, but not Numba."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm

Entry = Callable[[tuple[Any, ...]], Any]

ENTRY_NAME = "kernel"
_ENTRY_TYPE = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)


def this_machine() -> tuple[str, ...]:
    """All that decides whether machine code can run here."""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), _cpu_features()


def load(code: bytes) -> Entry:
    """Link an object file from `compile_kernel`. Its entry takes the arguments as one tuple."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    # llvmlite's memory manager keeps a file's constants near its code.
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine, use_lmm=True)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    entry: Any = _ENTRY_TYPE(engine.get_function_address(ENTRY_NAME))
    entry.engine = engine  # It owns the memory that the code is in.
    return entry  # type: ignore[no-any-return]


def _cpu_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every system. The CPU's name then decides.
        return ""
