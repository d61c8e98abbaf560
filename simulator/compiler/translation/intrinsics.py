"""The compiled forms of `core/primitives.py` and `linking.py`, and the checks that are written into functions."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from simulator.compiler import linking
from simulator.compiler.translation.emitting import FLAG, WORD, Code, Operation, Rule, refusal
from simulator.compiler.translation.native import SpanType, is_whole
from simulator.core import primitives

_WORD = ir.IntType(64)


def _on_words(name: str, count: int, emit: Any) -> Any:
    def rule(*operands: Any) -> Rule:
        if len(operands) != count or not all(map(is_whole, operands)):
            raise refusal(f"{name}() takes {count} ints" if count > 1 else f"{name}() takes an int")
        return Rule(WORD, (WORD,) * count, emit)

    return Operation(rule)


@Operation
def _replaced(row: Any, index: Any, word: Any) -> Rule:
    if not (isinstance(row, types.BaseTuple) and set(row) <= {WORD} and is_whole(index) and is_whole(word)):
        raise refusal("replaced() takes a tuple of ints, an index and an int")

    def emit(code: Code, words: Any, index: Any, word: Any) -> Any:
        """A select for each word keeps the tuple in registers."""
        builder = code.builder
        code.trap_if(builder.icmp_unsigned(">=", index, _WORD(len(row))))
        for place in range(len(row)):
            is_here = builder.icmp_signed("==", index, _WORD(place))
            words = builder.insert_value(
                words, builder.select(is_here, word, builder.extract_value(words, place)), place
            )
        return words

    return Rule(row, (row, WORD, WORD), emit)


def _is_buffer(typ: Any) -> bool:
    return isinstance(typ, SpanType) and typ.is_writable


@Operation
def _section(buffer: Any, start: Any, count: Any) -> Rule:
    if not (_is_buffer(buffer) and is_whole(start) and is_whole(count)):
        raise refusal("section() takes a buffer, a start and a count")

    def emit(code: Code, span: Any, start: Any, count: Any) -> Any:
        builder = code.builder
        items, length = (builder.extract_value(span, index) for index in range(2))
        code.trap_if(builder.icmp_signed("<", builder.or_(start, count), _WORD(0)))
        code.trap_if(builder.icmp_unsigned(">", builder.add(start, count), length))
        return cgutils.make_anonymous_struct(builder, [builder.gep(items, [start], inbounds=True), count])

    return Rule(buffer, (buffer, WORD, WORD), emit)


@Operation
def _clear(buffer: Any) -> Rule:
    if not _is_buffer(buffer):
        raise refusal("clear() takes a buffer")

    def emit(code: Code, span: Any) -> None:
        items, length = (code.builder.extract_value(span, index) for index in range(2))
        size = code.builder.mul(length, _WORD(buffer.element.bitwidth // 8))
        cgutils.memset(code.builder, items, size, 0)

    return Rule(types.none, (buffer,), emit)


def _multiply_add(code: Code, left: Any, right: Any, addend: Any) -> Any:
    return code.builder.add(code.builder.mul(left, right), addend)  # LLVM's own wrap around


def _lowest_bit(code: Code, word: Any) -> Any:
    code.trap_if(cgutils.is_null(code.builder, word))
    return code.builder.cttz(word, cgutils.true_bit)


@Operation
def _call_kernel(entry: Any, argument: Any) -> Rule:
    def emit(code: Code, entry: Any, reference: Any) -> None:
        function = code.builder.inttoptr(entry, ir.FunctionType(ir.IntType(32), [_WORD]).as_pointer())
        status = code.builder.call(function, [code.builder.ptrtoint(reference, _WORD)])
        code.trap_if(cgutils.is_not_null(code.builder, status))

    return Rule(types.none, (WORD, argument), emit)


@Operation
def _copy_words(target: Any, words: Any) -> Rule:
    def emit(code: Code, target: Any, span: Any) -> None:
        source, length = (code.builder.extract_value(span, index) for index in range(2))
        cgutils.raw_memcpy(code.builder, code.builder.inttoptr(target, source.type), source, length, 8)

    return Rule(types.none, (WORD, words), emit)


def _steps_left(code: Code) -> Any:
    """One counter for a whole kernel, so a guarded kernel is loaded anew for each thread."""
    module = code.builder.module
    if "steps_left" not in module.globals:
        counter = ir.GlobalVariable(module, _WORD, "steps_left")
        counter.linkage, counter.initializer = "linkonce_odr", _WORD(0)
    return module.globals["steps_left"]


def _allow_steps(code: Code, count: Any) -> Any:
    code.builder.store(count, _steps_left(code))
    return count


def counting_steps(count: int) -> Operation:
    def emit(code: Code) -> None:
        left = code.builder.sub(code.builder.load(_steps_left(code)), _WORD(count))
        code.builder.store(left, _steps_left(code))
        code.trap_if(code.builder.icmp_signed("<", left, _WORD(0)))

    return Operation(lambda: Rule(types.none, (), emit))


@Operation
def require(condition: Any) -> Rule:
    return Rule(types.none, (FLAG,), lambda code, flag: code.trap_if(code.builder.not_(flag)))


REPLACEMENTS: dict[object, Any] = {
    primitives.replaced: _replaced,
    primitives.section: _section,
    primitives.clear: _clear,
    primitives.multiply_add: _on_words("multiply_add", 3, _multiply_add),
    primitives.lowest_bit: _on_words("lowest_bit", 1, _lowest_bit),
    linking.call_kernel: _call_kernel,
    linking.copy_words: _copy_words,
    linking.allow_steps: _on_words("allow_steps", 1, _allow_steps),
}
