"""What every request must pass, and how each kind of refusal is answered."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.games.refusals import Malformed, Refusal
from companion.matches.log import LogError, NotInLog
from companion.referee.commands import Stale

LARGEST_BODY = 64 * 1024
_POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_STATUS: dict[type[Exception], int] = {Malformed: 400, NotInLog: 404, Stale: 409, Refusal: 422, LogError: 503}


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.before_request(_own_page_only)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(TimeoutError, _too_slow)
    for kind in _STATUS:
        app.register_error_handler(kind, _refuse)


def _own_page_only() -> None:
    """Browsers name the page that sends a POST, so another site open on a player's phone cannot play."""
    origin = request.headers.get("Origin")
    if request.method == "POST" and origin is not None and _host(origin) != request.host:
        abort(403, "Commands are taken only from the companion's own page.")


def _host(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc
    except ValueError:
        return None


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refuse(error: Exception) -> ResponseReturnValue:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    return {"error": str(error), **({"rule": error.rule} if isinstance(error, Refusal) else {})}, status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    return {"error": error.description}, error.code or 500


def _too_slow(_: TimeoutError) -> ResponseReturnValue:
    return {"error": "The referee has not answered yet; look at the table before trying again."}, 503
