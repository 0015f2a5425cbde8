"""The forms in which a match can be saved, by their extensions."""

from collections.abc import Callable
from typing import NamedTuple

from companion.matches import exporting
from companion.matches.log import Log
from web.offline import replay_page


class Form(NamedTuple):
    make: Callable[[Log, int], bytes]
    media_type: str


def _as_html(log: Log, match: int) -> bytes:
    """With no seat: a file is made to be passed on."""
    return replay_page(log, match).encode()


FORMS = {
    "json": Form(exporting.as_json, "application/json"),
    "csv": Form(exporting.as_csv, "text/csv"),
    "html": Form(_as_html, "text/html"),
}
