"""What a user has chosen. It lasts if it came from a file; a guest's or a visitor's does not."""

from dataclasses import dataclass, field
from pathlib import Path

from barsoom.errors import InvalidInputError
from barsoom.message import Message, say
from barsoom.reading import Vocabulary, quote, read_flag
from barsoom.storage.files import located, write_over
from barsoom.storage.toml import parse_toml, quote_bare_keys, read_toml_text
from barsoom.text.language import LANGUAGES
from barsoom_tui.home_folder import home_folder
from barsoom_tui.ui.actions import CHASE_KEYS, DICE_KEYS
from barsoom_tui.ui.palette import THEMES

_KEYS = Vocabulary(dict.fromkeys(("language", "theme", "motion", "odds", "keys"), ""))
_ACTIONS = Vocabulary(dict.fromkeys(CHASE_KEYS, ""))


@dataclass
class Settings:
    language: str | None = None
    theme: str = "moon"
    motion: bool = True
    odds: bool = True
    keys: dict[str, str] = field(default_factory=dict)
    path: Path | None = None
    problems: list[Message] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Settings":
        """A setting that cannot be read keeps its default, and is listed in ``problems``."""
        path = home_folder() / "settings.toml"
        settings = cls(path=path)
        try:
            document, syntax = parse_toml(read_toml_text(path) if path.exists() else "", str(path))
        except (InvalidInputError, OSError) as error:
            settings.problems += getattr(error, "problems", ())
            return settings
        settings.problems += [located(f"{path}:{line}", problem) for line, problem in syntax]
        for key, value in document.items():
            try:
                settings._read(_KEYS.read_key(key), value)
            except InvalidInputError as error:
                settings.problems.append(located(path, quote(key), *error.problems))
        return settings

    def keys_of(self, action: str) -> str:
        return self.keys.get(action) or CHASE_KEYS[action].keys

    def change(self, key: str, value: object) -> None:
        self._read(key, value)
        if self.path:
            self._write(self.path, key)

    def _read(self, key: str, value: object) -> None:
        match key:
            case "language":
                self.language = Vocabulary(dict.fromkeys(LANGUAGES, "")).read(value)
            case "theme":
                self.theme = Vocabulary(dict.fromkeys(THEMES, "")).read(value)
            case "keys":
                self.keys = _read_keys(value)
            case _:
                setattr(self, key, read_flag(value))

    def _write(self, path: Path, key: str) -> None:
        import tomlkit

        try:
            document = tomlkit.parse(quote_bare_keys(read_toml_text(path)) if path.exists() else "")
        except tomlkit.exceptions.TOMLKitError:
            raise InvalidInputError(
                located(path, say("The setting will not last until this file is mended."))
            ) from None
        typed = next((each for each in document if _KEYS.find(each) == key), key)
        document[typed] = getattr(self, key)
        write_over(path, tomlkit.dumps(document).encode())


def _read_keys(table: object) -> dict[str, str]:
    if not isinstance(table, dict):
        raise InvalidInputError(say('A line looks like: key = "value"'))
    keys = {_ACTIONS.read_key(action): str(key).lower() for action, key in table.items()}
    for action, key in keys.items():
        if len(key) != 1 or not key.isprintable() or key in DICE_KEYS or key in " +=":
            raise InvalidInputError(
                say(
                    "“{key}” cannot be used: choose one letter or sign that is no die.",
                    key=quote(key),
                )
            )
        for other, default in CHASE_KEYS.items():
            if other != action and key in keys.get(other, default.keys).split():
                raise InvalidInputError(
                    say("“{key}” is taken by: {action}.", key=key, action=default.label)
                )
    return keys
