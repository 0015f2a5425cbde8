"""Makes the most of a damaged settings.toml, for a Pi that has no terminal to mend it from."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from calibration.storing import store
from companion.games.words import listed
from companion.setup.errors import SetupError
from companion.setup.settings import FILE, SECTIONS, TEMPLATE, read_settings, settings_from

_Sections = dict[str, dict[str, Any]]


def salvage_settings(data: Path) -> str | None:
    """If the file cannot be read, keep it under another name and write one with all that can. Says what it did."""
    try:
        read_settings(data)
    except SetupError as error:
        fault = str(error)
    else:
        return None
    path = data / FILE
    aside = next(name for number in count(1) if not (name := data / f"settings-damaged-{number}.toml").exists())
    try:
        raw = path.read_bytes()
        kept, doubt_box = _recover(raw.replace(b"\0", b"").decode("utf-8-sig", errors="replace"))
        saved = [f"[{name}]" for name in kept]
        if doubt_box:
            # The usual pins may not be the ones that are wired.
            kept["box"] = {**kept.get("box", {}), "fitted": False}
        store(aside, raw, path.stat().st_mode)
        store(path, (TEMPLATE + tomlkit.dumps(kept)).encode())
    except OSError as error:
        raise SetupError(f"{fault} It cannot be set aside: {error.strerror}.") from None
    outcome = f"the new one has what could be read of {listed(saved)}" if saved else "the usual settings are in use"
    box = " The dice box is off until its pins are checked and `fitted = false` is taken out." if doubt_box else ""
    return f"{fault} That file is kept as {aside.name}, and {outcome}.{box}"


def _recover(text: str) -> tuple[_Sections, bool]:
    """The settings that are sound, and whether a line was lost that may have been the dice box's."""
    found: _Sections = {}
    section, lost = "", set()
    for line in text.splitlines():
        if heading := re.match(r"[^\w#]*\[\s*(\w*)", line):
            section = heading[1].lower()
            continue
        try:
            found.setdefault(section, {}).update(
                {key.lower(): value for key, value in tomlkit.parse(line).unwrap().items()}
            )
        except TOMLKitError:
            lost.add(section)
    kept = {name: _sound(name, values) for name, values in found.items()}
    lost |= {name for name in found if kept[name] != found[name]}
    return {name: values for name, values in kept.items() if values}, bool(lost - (set(SECTIONS) - {"box"}))


def _sound(name: str, values: dict[str, Any]) -> dict[str, Any]:
    """Some keys only make sense together, so the whole section is tried first."""
    kept: dict[str, Any] = {}
    for more in (values, *({key: value} for key, value in values.items())):
        with suppress(ValueError):
            settings_from({name: kept | more})
            kept |= more
    return kept
