"""The shelf of matches. docs/http.md lists the routes."""

from flask import Flask, Response, jsonify

from companion.matches import replay
from companion.matches.log import Log
from companion.referee.service import Service


def install(app: Flask, service: Service, log: Log) -> None:
    @app.get("/api/matches")
    def matches() -> Response:
        return jsonify(replay.match_list(log))
