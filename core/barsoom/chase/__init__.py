"""The event-sourced machine: ``decide`` applies the rules, ``evolve`` records the result."""
