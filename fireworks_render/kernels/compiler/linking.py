"""Joining functions into one kernel.

Left alone, Numba optimises each helper three times and turns it into machine code that nothing
calls, then does so again for every function above it. Here functions stay unoptimised LLVM, and
each kernel is optimised once, whole.
"""

from __future__ import annotations

import functools
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary

# What a process without Numba can link: LLVM's own operations, Python's C API and C's square root.
STANDALONE_PREFIXES = ("llvm.", "Py", "sqrt")


class Part(JITCodeLibrary):  # type: ignore[misc]
    """One function's code, which is only ever linked into kernels."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


def object_code(entry: Any, body: Part) -> bytes:
    """An object file of an entry's module and all that it calls."""
    machine, module = _machine(body.codegen), llvm.parse_assembly(str(entry))
    for library in _callers_first(body):
        module.link_in(library._get_module_for_linking(), preserve=True)
    # Kernels state their own vectors; see `lanes`.
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
    tuning.loop_unrolling = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    module.verify()
    for function in module.functions:
        if function.is_declaration and not function.name.startswith(STANDALONE_PREFIXES):
            raise TypeError(f"{body.name} needs {function.name}, which only Numba has")
    return bytes(machine.emit_object(module))


@functools.cache
def _machine(codegen: Any) -> Any:
    """Numba's, but on x86-64 Linux constants lie near the code, which saves an instruction each."""
    options: dict[str, Any] = {"opt": 3}
    codegen._customize_tm_options(options)
    triple = llvm.get_process_triple()
    if triple.startswith("x86_64") and "linux" in triple:
        options |= {"reloc": "pic", "codemodel": "small"}
    return llvm.Target.from_triple(triple).create_target_machine(**options)


def _callers_first(body: Part) -> list[Any]:
    """Each library once. Linking takes only the functions that are already called for."""
    callees_first: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in callees_first:
            for callee in library._linking_libraries if isinstance(library, Part) else ():
                visit(callee)
            callees_first[library] = None

    visit(body)
    return list(reversed(callees_first))
