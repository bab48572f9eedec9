"""Words: narration, explanations, typed lines, exports and their catalogs."""
