"""What every game and every command stands on: the `Game` contract, the fold, chance and errors."""

import time

IMPORTED_AT = time.time()  # a file of ours that is newer may differ from what this process runs
