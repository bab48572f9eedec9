"""The solver, its budget, and the best choice."""
