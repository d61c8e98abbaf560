"""From Python to LLVM's assembly, by way of Numba. Only this package imports Numba, and only a compile needs it."""
