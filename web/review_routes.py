"""Logged matches, step by step. docs/http.md lists the routes."""

from flask import Flask, Response, jsonify

from companion.matches import replay
from companion.matches.log import Log


def install(app: Flask, log: Log) -> None:
    @app.get("/api/matches/<int:match>")
    def story(match: int) -> Response:
        return jsonify(replay.match_story(log, match))

    @app.get("/api/matches/<int:match>/steps/<int:number>")
    def step(match: int, number: int) -> Response:
        return jsonify(replay.match_scene(log, match, number))
