"""The terminal side of Barsoom: commands, the app and the SSH host. Nothing here is public."""

import gc

# Imports make much and free nothing: at the usual threshold, collecting is a tenth of the start.
gc.set_threshold(300_000)
