"""The Flask application. docs/http.md lists its routes."""

from collections.abc import Callable
from typing import Protocol

from flask import Flask, Response, jsonify, request
from flask.typing import ResponseReturnValue

from companion.games import codes
from companion.games.dice import MoreDiceNeeded
from companion.matches.log import Log
from companion.matches.plain import plain
from companion.referee.commands import read_command
from companion.referee.service import Service
from companion.referee.view import catalogue
from companion.setup.workshop import Workshop
from web import archive_routes, guards, review_routes, setup_routes
from web.events import EventStreams

Pictures = Callable[[], tuple[int, bytes] | None]


class Demo(Protocol):
    def hand(self, body: bytes) -> None: ...

    def button(self, body: bytes) -> None: ...


def create_app(
    service: Service,
    log: Log,
    pictures: Pictures | None = None,
    demo: Demo | None = None,
    workshop: Workshop | None = None,
) -> Flask:
    app = Flask("web")
    guards.install(app)
    _page(app, service)
    _table(app, service, pictures)
    archive_routes.install(app, service, log)
    review_routes.install(app, log)
    setup_routes.install(app, workshop)
    if demo:
        _demo(app, demo)
    return app


def _page(app: Flask, service: Service) -> None:
    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/healthz")
    def health() -> ResponseReturnValue:
        return {"ok": service.running}, 200 if service.running else 503

    @app.get("/api/games")
    def games() -> Response:
        return jsonify(catalogue())

    @app.get("/api/legend")
    def legend() -> Response:
        return jsonify(codes.LEGEND)


def _table(app: Flask, service: Service, pictures: Pictures | None) -> None:
    app.add_url_rule("/api/events", "events", EventStreams(service.broadcast).open)

    @app.get("/api/view")
    def view() -> Response:
        return Response(service.broadcast.latest("view"), mimetype="application/json")

    @app.post("/api/commands")
    def command() -> ResponseReturnValue:
        try:
            service.obey(read_command(request.get_data()))
        except MoreDiceNeeded as needed:
            return {"dice_needed": plain(needed.throws)}
        return {}

    @app.get("/api/picture.jpg")
    def picture() -> Response:
        latest = pictures() if pictures else None
        if latest is None or latest[0] == request.args.get("after", type=int):
            return Response(status=204)
        return Response(latest[1], mimetype="image/jpeg", headers={"Picture-Number": str(latest[0])})

    @app.get("/api/guide/<int:piece>")
    def guide(piece: int) -> Response:
        return jsonify(service.snapshot.guide(piece))

    @app.get("/api/ruler")
    def ruler() -> Response:
        return jsonify(service.snapshot.ruler(request.args.get("from", ""), request.args.get("to", "")))


def _demo(app: Flask, demo: Demo) -> None:
    @app.post("/api/demo/hand")
    def hand() -> ResponseReturnValue:
        demo.hand(request.get_data())
        return {}

    @app.post("/api/demo/button")
    def button() -> ResponseReturnValue:
        demo.button(request.get_data())
        return {}
