"""Where Barsoom keeps what is not a save: settings, the host's key and tokens, the tally."""

import os
from pathlib import Path


def home_folder() -> Path:
    if folder := os.environ.get("BARSOOM_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_config_path

    return user_config_path("barsoom", appauthor=False)
