"""What it takes to define an operation: its rule, the code that it emits, a trap, and a refusal."""

import re
from collections.abc import Callable
from typing import Any

from attrs import frozen
from numba.core import cgutils, errors, types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import typeof_impl

WORD, REAL, FLAG = types.int64, types.float64, types.boolean


@frozen
class Code:
    """The place where an operation's instructions go."""

    context: Any
    builder: Any

    def trap_if(self, condition: Any) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.context.call_conv.return_exc(self.builder)

    def constant(self, typ: Any, value: object) -> Any:
        return self.context.get_constant(typ, value)

    def cast(self, value: Any, given: Any, wanted: Any) -> Any:
        return self.context.cast(self.builder, value, given, wanted)

    def usual(self, function: Any, result: Any, takes: tuple[Any, ...], values: tuple[Any, ...]) -> Any:
        """Numba's own code for a function."""
        return self.context.get_function(function, signature(result, *takes))(self.builder, values)


@frozen
class Rule:
    """The types that an operation gives and takes, and `emit(code, *arguments)`. Numba casts to the types taken."""

    result: Any
    takes: tuple[Any, ...]
    emit: Callable[..., Any]


def _function_type(function: object, typer: Callable[..., Any]) -> Any:
    generic = lambda self, args, keywords: typer(*args, **keywords)  # noqa: E731
    return types.Function(type("Template", (AbstractTemplate,), {"key": function, "generic": generic}))


def template(function: object, typer: Callable[..., Any]) -> None:
    """Tell Numba the signature of a call to a Python function or class."""
    infer_global(function, _function_type(function, typer))


class Operation:
    """A function that exists only in compiled code. `rule_for` takes the types of its arguments."""

    def __init__(self, rule_for: Callable[..., Rule]) -> None:
        self.rule_for = rule_for
        self.type = _function_type(self, self._signature)
        lower_builtin(self, types.VarArg(types.Any))(lambda *place_and_arguments: self._lower(*place_and_arguments))

    def __call__(self, *arguments: Any) -> Any:
        raise NotImplementedError

    def _signature(self, *args: Any, **keywords: Any) -> Any:
        if keywords:
            raise refusal(f"the keyword {next(iter(keywords))}= does not compile here; write a loop, or leave it out")
        rule = self.rule_for(*map(types.unliteral, args))
        return signature(rule.result, *rule.takes)

    def _lower(self, context: Any, builder: Any, sig: Any, args: Any) -> Any:
        value = self.rule_for(*sig.args).emit(Code(context, builder), *args)
        return context.get_dummy_value() if value is None else value


typeof_impl.register(Operation)(lambda operation, context: operation.type)


def present(typ: Any) -> Any:
    """The type of an optional value that is there. Numba's cast to it traps on None."""
    return typ.type if isinstance(typ, types.Optional) else typ


def refusal(cause: str, place: str = "") -> Exception:
    """Numba buries the message of an inner function in those of its callers, so it is marked to be found again."""
    error: Exception = errors.TypingError(f"\x02{place}\x1f{cause}\x03")
    return error


def refusal_in(error: Exception) -> tuple[str, str] | None:
    """The cause and the place, which may be empty."""
    found = re.search("\x02(.*?)\x1f(.*?)\x03", str(error))
    return (found[2], found[1]) if found else None
