"""Makes unmarked functions and attrs classes callable from compiled code, as the compiler comes upon them."""

import dis
import inspect
import warnings
from annotationlib import Format, get_annotations
from collections.abc import Callable
from functools import cache, wraps
from types import FunctionType
from typing import Any, ClassVar

import attrs
import numba
from numba.core import errors, ir_utils, types, untyped_passes
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.extending import overload, overload_attribute, overload_method

from simulator.compiler.errors import CompileError
from simulator.compiler.shapes import Record
from simulator.compiler.translation import arithmetic, guards, library, native, parts, subset
from simulator.compiler.translation.emitting import WORD, Operation, Rule, refusal, refusal_in
from simulator.compiler.translation.rewriting import Rewriter

# The tests hold these to the interpreter's results. They are spared the checks for overflow unless a user calls them.
PROVEN = (
    "simulator.games.",
    "simulator.match.",
    "simulator.envs.",
    "simulator.core.grid",
    "simulator.core.observations",
    "simulator.core.route",
)


class _Compiler(Compiler):  # type: ignore[misc]
    is_guarded = False  # for a whole process, since Numba keeps what it has compiled
    under_way: ClassVar[list[FunctionType]] = []

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("simulator")
        for name in ("TranslateByteCode", "FixupArgs", "IRProcessing", "RewriteSemanticConstants", "DeadBranchPrune"):
            passes.add_pass(getattr(untyped_passes, name))
        passes.add_pass(_Rewrite)
        passes.add_pass(untyped_passes.ReconstructSSA)
        passes.passes += DefaultPassBuilder.define_typed_pipeline(self.state).passes
        passes.passes += DefaultPassBuilder.define_nopython_lowering_pipeline(self.state).passes
        passes.finalize()
        return [passes]

    def compile_extra(self, function: FunctionType) -> Any:
        if function in self.under_way:
            raise refusal(f"{function.__name__}() calls itself, and recursion does not compile; write a loop")
        self.under_way.append(function)
        try:
            subset.check_instructions(function.__code__)
            return parts.compile_as_part(self.state, function, super().compile_extra)
        except Exception as error:
            raise _located(error, function)  # noqa: B904
        finally:
            self.under_way.pop()


def _located(error: Exception, function: FunctionType) -> Exception:
    """The place is the innermost line that the author of the bot or the game wrote."""
    code = function.__code__
    line = getattr(getattr(error, "loc", None), "line", 0) or code.co_firstlineno
    passed_over = "simulator." if _Compiler.is_guarded else ("simulator.core.", "simulator.compiler.")
    if function.__module__.startswith(passed_over):
        passed_on: Exception = error if isinstance(error, errors.TypingError) else errors.TypingError(repr(error))
        return passed_on
    cause, place = refusal_in(error) or (subset.explain(error, code.co_filename, line), "")
    return refusal(cause, place or subset.place_of(code.co_filename, line))


@register_pass(mutates_CFG=True, analysis_only=False)
class _Rewrite(FunctionPass):  # type: ignore[misc]
    _name = "simulator_rewrite"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        function_ir, is_guarded = state.func_ir, _Compiler.is_guarded
        is_proven = state.func_id.modname.startswith(PROVEN)
        guards.trap_raises(function_ir)
        guards.trap_unset_variables(function_ir)
        if is_guarded:
            guards.trap_long_loops(function_ir, is_proven)
        rewriter = Rewriter(function_ir, state.args, is_proven, is_guarded)
        rewriter.rewrite()
        function_ir._definitions = ir_utils.build_definitions(function_ir.blocks)
        for function in rewriter.called:
            _register_function(function)
        _register_new_classes()
        state.typingctx.refresh()
        state.targetctx.refresh()
        state.targetctx = arithmetic.casting_exactly(state.targetctx)
        return True


# Inlining lets LLVM keep values in registers and drop what nobody reads. Nothing is allocated, so nothing is counted.
_OPTIONS = {
    "forceinline": True,
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "no_rewrites": True,
    "pipeline_class": _Compiler,
}


def translate(function: Callable[[Any], None], argument: Record, is_guarded: bool) -> tuple[str, str]:
    """LLVM's assembly of a function that takes the argument's address, and that function's name in it."""
    if numba.config.DISABLE_JIT:
        raise CompileError("Numba is turned off")
    _Compiler.is_guarded = is_guarded
    typ = native.numba_type(argument)
    reference = Operation(
        lambda address: Rule(typ, (WORD,), lambda code, word: code.builder.inttoptr(word, _llvm(code, typ)))
    )
    entry = numba.njit(**_OPTIONS)(lambda address: function(reference(address)))
    try:
        with warnings.catch_warnings(action="ignore"):
            entry.compile((WORD,))
    except Exception as error:
        if not (found := refusal_in(error)):
            raise
        raise CompileError(": ".join(filter(None, reversed(found)))) from error
    return entry.inspect_llvm((WORD,)), entry.overloads[(WORD,)].fndesc.mangled_name


def _llvm(code: Any, typ: Any) -> Any:
    return code.context.get_value_type(typ)


@cache
def _register_function(function: FunctionType) -> None:
    _settle_annotations(function)

    def implementation(*args: Any, **keywords: Any) -> Any:
        if function in library.CHOOSERS:
            return function(*args)
        return _dispatcher(function, args[0]) if args and isinstance(args[0], native.ChoiceType) else function

    overload(function, jit_options=_OPTIONS, strict=False)(implementation)


def _register_new_classes() -> None:
    while native.new_type_classes:
        cls, owner = native.new_type_classes.pop()
        for name in {name for name in dir(cls) if not name.startswith("__")} - attrs.fields_dict(cls).keys():
            member = inspect.getattr_static(cls, name)
            _settle_annotations(member.fget if isinstance(member, property) else getattr(member, "__func__", member))
            if isinstance(member, staticmethod):
                member = _ignoring_self(member.__func__)
            if isinstance(member, FunctionType):
                _register_method(owner, name, member, attrs.inspect(cls).is_frozen or not _has_loop(member))
            else:
                getter = member.fget if isinstance(member, property) else _getter(getattr(cls, name, None))
                overload_attribute(owner, name, jit_options=_OPTIONS, strict=False)(_always(getter))


def _settle_annotations(function: object) -> None:
    """Numba reads signatures, which fails if an annotation names something that only a type checker imports."""
    if isinstance(function, FunctionType):
        try:
            get_annotations(function)
        except NameError:
            function.__annotations__ = get_annotations(function, format=Format.STRING)


def _register_method(owner: Any, name: str, method: Any, is_inlined: bool = True) -> None:
    overload_method(owner, name, jit_options=_OPTIONS | {"forceinline": is_inlined}, strict=False)(_always(method))


def _ignoring_self(function: Any) -> Any:
    names = ", ".join(inspect.signature(function).parameters)
    method = eval(f"lambda self_, {names}: function_({names})", {"function_": function, "__name__": __name__})
    method.__defaults__ = function.__defaults__
    return method


def _getter(constant: object) -> Callable[[object], object]:
    return lambda self: constant


def _has_loop(function: FunctionType) -> bool:
    """A loop over memory, such as a bot's search, gains nothing from a copy in each caller, and is slow to compile."""
    return any("JUMP_BACKWARD" in instruction.opname for instruction in dis.get_instructions(function))


def _always(function: Any) -> Callable[..., Any]:
    """Numba takes the parameters of a method from this chooser's signature, which `wraps` sets."""
    return wraps(function)(lambda *args, **keywords: function)


def _dispatcher(function: FunctionType, choice: native.ChoiceType) -> Any:
    """A function whose first argument is a union is compiled for each of its classes, and picked by the tag."""
    first, *others = inspect.signature(function).parameters
    names: dict[str, Any] = {"function": function, "tag_of": _tag_of, "__name__": __name__}
    lines = [f"def dispatch({', '.join([first, *others])}):"]
    for tag, option in enumerate(choice.options):
        names[f"as_{tag}"] = _narrowing_to(option)
        guard = f"if tag_of({first}) == {tag}: " if tag < len(choice.options) - 1 else ""
        lines.append(f"    {guard}return function({', '.join([f'as_{tag}({first})', *others])})")
    exec("\n".join(lines), names)
    return names["dispatch"]


@Operation
def _tag_of(choice: Any) -> Rule:
    return Rule(WORD, (choice,), lambda code, value: code.builder.extract_value(value, 0))


@cache
def _narrowing_to(option: Any) -> Any:
    def emit(code: Any, value: Any) -> Any:
        return code.builder.bitcast(code.builder.extract_value(value, 1), _llvm(code, option))

    return Operation(lambda choice: Rule(option, (choice,), emit))


for _name, _method in library.SEQUENCE_METHODS.items():
    _register_method(native.SequenceType, _name, _method)
for _name, _method in library.LIST_METHODS.items():
    _register_method(native.ListType, _name, _method)
_register_method(types.Integer, "bit_count", lambda word: arithmetic.bit_count(word))
_register_method(types.Integer, "bit_length", lambda word: arithmetic.bit_length(word))
