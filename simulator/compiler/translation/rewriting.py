"""Rewrites a function, in Numba's intermediate form, so that it uses only operations which give Python's results."""

import operator
from collections import defaultdict
from enum import EnumType
from types import FunctionType, ModuleType
from typing import Any

import attrs
from numba.core import errors, ir, types

from simulator.compiler.digest import is_library
from simulator.compiler.errors import CompileError
from simulator.compiler.translation import arithmetic, comparisons, intrinsics, library, sequences, subset, values
from simulator.compiler.translation.constants import giving, member_of, type_of_constant
from simulator.compiler.translation.emitting import Operation, refusal

_ALWAYS = {
    **arithmetic.REPLACEMENTS,
    **comparisons.REPLACEMENTS,
    **sequences.REPLACEMENTS,
    **library.REPLACEMENTS,
    **intrinsics.REPLACEMENTS,
    attrs.evolve: attrs.evolve,
}
_GUARDED = _ALWAYS | arithmetic.CHECKED  # our own code, as called by a user's. A negative index traps there
_CHECKED = _GUARDED | sequences.CHECKED
_PLAIN_STEPS = {"build_tuple", "getattr", "cast", "iternext", "pair_first", "pair_second", "exhaust_iter"}
_UNKNOWN = object()


class Rewriter:
    """`called` gathers the Python functions that the rewritten one needs compiled in turn."""

    def __init__(self, function_ir: Any, argument_types: tuple[Any, ...], is_proven: bool, is_guarded: bool) -> None:
        self.called: list[FunctionType] = []
        self._blocks = [block for _, block in sorted(function_ir.blocks.items())]
        self._argument_types = argument_types
        self._replacements = (_GUARDED if is_guarded else _ALWAYS) if is_proven else _CHECKED
        self._sources: dict[str, list[Any]] = defaultdict(list)  # what each variable is given, before any rewriting
        for block in self._blocks:
            for assignment in block.find_insts(ir.Assign):
                self._sources[assignment.target.name].append(assignment.value)

    def rewrite(self) -> None:
        for block in self._blocks:
            self._block, statements, block.body = block, block.body, []
            for statement in statements:
                self._loc = statement.loc
                try:
                    self._block.body.append(self._statement(statement))
                except CompileError as error:
                    raise _at(refusal(str(error)), self._loc) from None
                except errors.TypingError as error:
                    raise _at(error, self._loc) from None

    def _statement(self, statement: Any) -> Any:
        if any(each.name.startswith("$") and not self._sources[each.name] for each in statement.list_vars()):
            raise refusal(":= does not compile here; assign on a line of its own")  # Numba has lost the value
        match statement:
            case ir.Assign():
                statement.value = self._assigned(statement.value)
            case ir.SetAttr():
                return self._assign(self._call(values.field_setter(statement.attr), statement.target, statement.value))
            case ir.SetItem():
                operands = statement.target, statement.index, statement.value
                return self._assign(self._call(self._replacements[operator.setitem], *operands))
        return statement

    def _assigned(self, value: Any) -> Any:
        constant = self._constant_in(value)
        if constant is _UNKNOWN:
            return self._expression(value) if isinstance(value, ir.Expr) else value
        return self._constant(constant)

    def _known(self, variable: Any) -> Any:
        """The one constant that a variable ever holds, through any number of copies."""
        names, origins = [variable.name], []
        for name in names:
            origins += [source for source in self._sources[name] if not isinstance(source, ir.Var)]
            names += {source.name for source in self._sources[name] if isinstance(source, ir.Var)} - {*names}
        return self._constant_in(origins[0]) if len(origins) == 1 else _UNKNOWN

    def _constant_in(self, value: Any) -> Any:
        if isinstance(value, ir.Const | ir.Global | ir.FreeVar):
            if value.value is ir.UNDEFINED:
                raise refusal(f"the name {value.name} is not defined; check its spelling, or import it")
            return value.value
        if isinstance(value, ir.Arg) and isinstance(self._argument_types[value.index], types.Omitted):
            return self._argument_types[value.index].value
        if isinstance(value, ir.Expr) and value.op == "getattr":
            owner = self._known(value.value)
            if isinstance(owner, ModuleType | type):
                if not hasattr(owner, value.attr):
                    raise refusal(f"{owner.__name__} has no {value.attr}; check its spelling")
                return getattr(owner, value.attr)
        return _UNKNOWN

    def _constant(self, value: Any) -> Any:
        if isinstance(value, ModuleType | type):
            return self._call(giving(""))  # it may be called or looked into, and is of no use as a value
        if callable(value):
            return self._global(self._callee(value))
        if type_of_constant(value) in (types.int64, types.float64, types.boolean, types.none):
            return ir.Const(int(value) if isinstance(type(value), EnumType) else value, self._loc)
        return self._call(giving(value))

    def _callee(self, function: Any) -> Any:
        if getattr(function, "__hash__", None) and function in self._replacements:
            return self._replacements[function]
        if isinstance(function, Operation):
            return function
        if isinstance(function, EnumType):
            return member_of(function)
        if isinstance(function, type) and attrs.has(function):
            if not attrs.inspect(function).is_frozen:
                raise refusal(f"a new {function.__name__} does not compile; make it @frozen, or keep one in a field")
            values.register_constructor(function)
            return function
        is_ours = getattr(function, "__module__", None) == "simulator.core.primitives"  # those that allocate
        if not isinstance(function, FunctionType) or is_ours or is_library(function.__module__):
            raise subset.refuse_call(function)
        return function

    def _expression(self, expression: Any) -> Any:
        match expression.op:
            case "call":
                return self._redirected(expression)
            case "binop" | "inplace_binop":
                function = expression.fn if expression.op == "binop" else expression.immutable_fn
                if isinstance(self._known(expression.lhs), str) and function is operator.add:
                    raise subset.refuse_text()
                return self._operator(expression, function, expression.lhs, expression.rhs)
            case "unary":
                return self._operator(expression, expression.fn, expression.value)
            case "getitem":
                getter, index = self._replacements[operator.getitem], self._known(expression.index)
                if isinstance(index, int):
                    return self._call(sequences.item_at(int(index), _CHECKED[operator.getitem]), expression.value)
                return self._call(getter, expression.value, expression.index)
            case "getiter":
                if isinstance(enum := self._known(expression.value), EnumType):
                    expression.value = self._variable(self._constant(tuple(enum)))
                expression.value = self._variable(self._call(sequences.iterable, expression.value))
            case step if step not in _PLAIN_STEPS and step != "static_getitem":
                raise refusal(subset.BY_EXPRESSION.get(step, "this expression does not compile; write it more plainly"))
        return expression

    def _redirected(self, call: Any) -> Any:
        function = self._known(call.func)
        text = self._known(call.args[0]) if function is float and len(call.args) == 1 else None
        if isinstance(text, str) and text.lower().lstrip("+-") in ("inf", "infinity", "nan"):
            return self._constant(float(text))
        if call.kws and function is enumerate:
            call.args, call.kws = [*call.args, *(value for _, value in call.kws)], []
        elif call.kws and function is zip:
            if self._known(call.kws[0][1]) is not False:
                raise refusal("zip(strict=True) does not compile; write strict=False, and assert the lengths")
            call.kws = []
        if (function is min or function is max) and len(call.args) > 1:
            call.func = self._variable(self._global(library.OF_SEVERAL[function]))
        elif isinstance(function, type):
            call.func = self._variable(self._global(self._callee(function)))
        return call

    def _operator(self, expression: Any, function: Any, *operands: Any) -> Any:
        if function is operator.matmul:
            raise refusal("@ does not compile; write the loops")
        replacement = self._replacements.get(function)
        return self._call(replacement, *operands) if replacement else expression

    def _call(self, function: Any, *arguments: Any) -> Any:
        return ir.Expr.call(self._variable(self._global(function)), arguments, (), self._loc)

    def _global(self, function: Any) -> Any:
        if isinstance(function, FunctionType) and function is not attrs.evolve:
            self.called.append(function)
        return ir.Global("function", function, self._loc)

    def _assign(self, value: Any) -> Any:
        return ir.Assign(value, self._block.scope.make_temp(self._loc), self._loc)

    def _variable(self, value: Any) -> Any:
        self._block.body.append(assignment := self._assign(value))
        return assignment.target


def _at(error: Any, loc: Any) -> Any:
    error.loc = loc
    return error
