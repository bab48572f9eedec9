"""The guided tour and the convention stand. Their chases live in memory only."""
