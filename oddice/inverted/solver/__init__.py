"""Best play: the solver, its tables, and the coach, players and review that use them."""
