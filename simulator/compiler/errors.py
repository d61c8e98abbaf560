"""The two ways in which compiled code hands its work back to the interpreter."""


class CompileError(Exception):
    """The code cannot be compiled here. The message is one line, and says why."""


class TrapError(Exception):
    """Compiled code met something that only Python can decide: an overflow, an exception, or a loop that runs on.

    It stopped at once, and left its argument as it was at that moment.
    """
