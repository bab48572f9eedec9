"""Files: scenarios, rulesets, saves and the folders that hold them."""
