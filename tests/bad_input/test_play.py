"""Commands, drafts and gestures, at each kind of decision in every game."""

from contextlib import ExitStack
from itertools import islice

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from companion.games import GAMES
from tests.bad_input.junk import JUNK, NUMBERS, WORDS, each_spoilt, spoilt
from tests.bad_input.tables import HandTable, positions

POINTS = st.lists(NUMBERS, min_size=2, max_size=2)


@pytest.fixture
def table(tmp_path):
    with ExitStack() as stack:
        yield HandTable(stack, tmp_path)


def stops(game):
    """The first position with each kind of decision, known by its role, its form and its first choice."""
    seen = set()
    for line_up, steps in ((True, 120), (False, 3)):
        for match in islice(positions(game, line_up), steps):
            for decision in match.game.decisions(match.state):
                first = decision.choices[0].action["type"] if decision.choices else None
                kind = decision.role, decision.worksheet and decision.sentence[-12:], bool(decision.movable), first
                if kind not in seen:
                    seen.add(kind)
                    yield match, decision


def commands(view):
    match = view["match"]
    choices = [choice for prompt in match["prompts"] for choice in prompt["choices"]]
    pieces = [piece for prompt in match["prompts"] for piece in prompt["movable"]] or [10]
    return [
        *({"type": "choose", "choice": choice["id"], "dice": [1, 6, 3, 4]} for choice in choices[:2]),
        *({"type": "place", "piece": piece, "at": [18.0, 12.0], "heading": 90.0} for piece in pieces[:2]),
        {"type": "cancel", "piece": pieces[0]},
        {"type": "hand-over", "seat": 0, "stand_in": False},
        {"type": "undo", "match": match["id"], "entry": match["entry"] + 1},
    ]


def gestures(sheet):
    """Those that the sheet invites, with any value and at any place."""
    keys = [control["key"] for section in sheet["sections"] for control in section["controls"]] or [""]
    pieces = st.sampled_from([*(ghost["id"] for ghost in sheet["ghosts"]), 10, 11, None])
    controls = {"kind": st.sampled_from(["press", "enter"]), "control": st.sampled_from(keys)}
    return st.one_of(
        st.fixed_dictionaries(controls, optional={"value": WORDS}),
        st.fixed_dictionaries({"kind": st.sampled_from(["tap", "drop"]), "piece": pieces, "at": POINTS}),
    )


def try_commands(table, match, query, tries):
    good = commands(table.client.get(f"/api/view{query}").json)

    @tries(2)
    @seed(len(match.entries))
    @given(st.lists(st.sampled_from(good).flatmap(spoilt), min_size=3, max_size=3))
    def attempt(sent):
        before = table.state()
        for command in sent:
            table.ask("POST", f"/api/commands{query}", command)
        table.ask("GET", f"/api/guide/{good[-3]['piece']}{query}")
        if table.state()[2] != before[2]:
            table.play(match)
            good[:] = commands(table.client.get(f"/api/view{query}").json)

    attempt()


def try_worksheet(table, name, query, tries):
    path = f"/api/worksheet{query}"
    status, first = table.ask("POST", path, {"worksheet": name})
    assert status == 200

    @tries(3)
    @seed(name)
    @given(st.data())
    def attempt(data):
        sheet = first
        for _ in range(4):
            jot = {"draft": sheet["draft"], "gesture": data.draw(gestures(first))}
            if part := data.draw(st.sampled_from(["draft", "gesture", None])):
                jot[part] = data.draw(spoilt({"draft": first["draft"], "gesture": jot["gesture"]}[part]))
            status, answer = table.ask("POST", path, {"worksheet": name, **jot})
            sheet = answer if status == 200 else sheet
        submit = {"type": "submit", "worksheet": name, "draft": jot["draft"], "choice": "none of them"}
        assert table.ask("POST", f"/api/commands{query}", submit)[0] >= 400

    attempt()


@pytest.mark.parametrize("game", GAMES)
def test_at_each_kind_of_decision(table, game, tries):
    tried = 0
    for match, decision in islice(stops(game), tries(5).max_examples):
        table.play(match)
        query = "" if decision.seat is None else f"?seat={decision.seat}"
        for prompt in table.client.get(f"/api/view{query}").json["match"]["prompts"]:
            if prompt["worksheet"]:
                try_worksheet(table, prompt["worksheet"], query, tries)
        try_commands(table, match, query, tries)
        tried += 1
    assert tried >= 2


@pytest.mark.trial
@pytest.mark.parametrize("game", GAMES)
def test_every_edge_in_every_draft_and_place(table, game):
    for match, decision in stops(game):
        table.play(match)
        query = "" if decision.seat is None else f"?seat={decision.seat}"
        view = table.client.get(f"/api/view{query}").json
        for name in filter(None, (prompt["worksheet"] for prompt in view["match"]["prompts"])):
            sheet = table.ask("POST", f"/api/worksheet{query}", {"worksheet": name})[1]
            for draft in each_spoilt(sheet["draft"]):
                table.ask("POST", f"/api/worksheet{query}", {"worksheet": name, "draft": draft})
        for piece in decision.movable[:1]:
            for place in each_spoilt({"piece": piece, "at": [18.0, 12.0], "heading": 90.0}):
                table.ask("POST", f"/api/commands{query}", {"type": "place", **place})
                table.ask("GET", f"/api/guide/{piece}{query}")


@pytest.mark.parametrize("game", GAMES)
def test_the_options_of_a_new_match(table, game, tries):
    options = st.sampled_from(GAMES[game].options).flatmap(
        lambda option: st.tuples(
            st.just(option.key),
            st.one_of(spoilt(option.default), st.sampled_from([option.least, option.most, *option.values]), JUNK),
        )
    )

    @tries(12)
    @given(st.lists(options, min_size=1, max_size=3), st.sampled_from([2, 2, len(GAMES[game].sides)]), st.booleans())
    def attempt(given, players, line_up):
        new = {"type": "new", "game": game, "players": [{}] * players, "options": dict(given), "line_up": line_up}
        if table.ask("POST", "/api/commands", new)[0] == 200:
            view = table.ask("GET", "/api/view")[1]
            assert (view["match"]["game"], view["warnings"]) == (game, [])

    attempt()
