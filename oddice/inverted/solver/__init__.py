"""Best play: the solver, its tables, and the coach and review that use them."""
