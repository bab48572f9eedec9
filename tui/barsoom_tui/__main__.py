"""``python -m barsoom_tui``, for where the ``barsoom`` command is not on the path."""

import sys

from barsoom_tui.cli import main

sys.exit(main())
