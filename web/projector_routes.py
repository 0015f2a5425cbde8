"""The projector's page, and the one route that it asks. docs/projector.md describes it."""

from flask import Flask, Response, jsonify, request

from companion.projector.projector import Projector
from web.access import open_to_all


def install(app: Flask, projector: Projector) -> None:
    @app.get("/projector")
    @open_to_all
    def projector_page() -> Response:
        return app.send_static_file("projector.html")

    @app.post("/api/projector")
    def slide() -> Response:
        return jsonify(projector.answer(request.get_data()))
