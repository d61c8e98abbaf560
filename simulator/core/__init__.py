"""What every game and every command stands on: the `Game` contract, the fold, chance and errors."""
