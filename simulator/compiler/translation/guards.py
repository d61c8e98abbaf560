"""Traps for what is no operation: `raise`, a variable that was never set, and a loop that runs on."""

from typing import Any

from numba.core import analysis, ir

from simulator.compiler.translation.intrinsics import counting_steps, require

_ONE_STEP, _SHORT_LOOP = counting_steps(1), counting_steps(16)


def trap_raises(function_ir: Any) -> None:
    """The interpreter will raise the real exception, so whatever only leads up to it need not compile."""
    for block in function_ir.blocks.values():
        if isinstance(block.terminator, ir.Raise):
            block.body = [ir.StaticRaise(Exception, (), block.terminator.loc)]


def trap_unset_variables(function_ir: Any) -> None:
    """Numba would read such a variable as zero. Each that might be gets a flag."""
    blocks, first = function_ir.blocks, min(function_ir.blocks)
    scope, loc = blocks[first].scope, blocks[first].loc
    flags = {name: scope.make_temp(loc) for name in sorted(_read_before_set(blocks)) if not name.startswith("$")}
    for block in blocks.values():
        statements, block.body = block.body, []
        for statement in statements:
            target = statement.target.name if isinstance(statement, ir.Assign) else None
            read = [variable.name for variable in statement.list_vars()]
            if target:
                read.remove(target)
            for name in flags.keys() & read:
                block.body += _calling(require, [flags[name]], scope, statement.loc)
            block.body.append(statement)
            if target in flags:
                block.body.append(ir.Assign(ir.Const(True, loc), flags[target], loc))
    blocks[first].body[:0] = [ir.Assign(ir.Const(False, loc), flag, loc) for flag in flags.values()]


def _read_before_set(blocks: dict[int, Any]) -> set[str]:
    uses = analysis.compute_use_defs(blocks)
    needed: dict[int, set[str]] = {label: set(uses.usemap[label]) for label in blocks}
    count = -1
    while count != (count := sum(map(len, needed.values()))):
        for label in sorted(blocks, reverse=True):
            for successor in blocks[label].terminator.get_targets():
                needed[label] |= needed[successor] - uses.defmap[label]
    return needed[min(blocks)]


def trap_long_loops(function_ir: Any, is_ours: bool) -> None:
    """Our own `for` loops are short and hot, so each is counted once, before it starts."""
    for header in analysis.compute_cfg_from_blocks(function_ir.blocks).loops():
        block = function_ir.blocks[header]
        if not (is_ours and any(block.find_exprs("iternext"))):
            block.body[:0] = _calling(_ONE_STEP, [], block.scope, block.loc)
    for block in function_ir.blocks.values():
        if is_ours and any(block.find_exprs("getiter")):
            block.body[:0] = _calling(_SHORT_LOOP, [], block.scope, block.loc)


def _calling(operation: Any, arguments: list[Any], scope: Any, loc: Any) -> list[Any]:
    function = ir.Assign(ir.Global("guard", operation, loc), scope.make_temp(loc), loc)
    return [function, ir.Assign(ir.Expr.call(function.target, arguments, (), loc), scope.make_temp(loc), loc)]
