"""Headings on the page, and a table full of models to move. On the demo's table a square is 3 in across."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.test_page import LAPTOP, begin, button, command, live_match, pixel, sentence, ship


def test_by_hand_a_square_is_tapped_with_no_heading_and_an_arrow_or_a_turn_gives_one(open_page, by_hand):
    """Red 11 is to move, from B2 facing east, with the wind from the north."""
    page = open_page(by_hand, **LAPTOP)
    command(page, type="new", game="flagstone", players=[{}, {}])
    command(page, type="choose", choice=live_match(page)["prompts"][0]["choices"][0]["id"], dice=[6, 1] * 3)
    expect(sentence(page)).to_contain_text("Red 11 may sail")
    expect(page.locator(".role-heading").first).to_be_visible()

    def placed(act):
        with page.expect_response("**/api/commands*") as answer:
            act()
        return answer.value.request.post_data_json

    # The arrow for south-east stands by that corner of C2.
    assert placed(lambda: page.mouse.click(*pixel(page, 8.55, 3.45)))["heading"] == pytest.approx(135)
    expect(page.locator(".ghost-proposed .figure")).to_have_attribute("transform", re.compile(r"^rotate\(135\)"))
    assert placed(button(page, "Turn left").click)["heading"] == pytest.approx(90)
    assert placed(lambda: page.keyboard.press("["))["heading"] == pytest.approx(45)
    button(page, "Cancel this move").click()
    expect(page.locator(".ghost-proposed")).to_have_count(0)
    expect(page.locator(".role-heading").nth(5)).to_be_visible()
    assert placed(lambda: page.mouse.click(*pixel(page, 10.5, 4.5))).keys() == {"type", "piece", "at"}


def test_many_models_to_move_make_one_list_with_ticks_below_the_choices(open_page, by_hand):
    page = begin(open_page(by_hand, **LAPTOP))
    view = page.request.get(by_hand + "api/view").json()
    sent = {"kind": "sent", "at": [18, 3], "to": [18, 9], "heading": 30, "by_hand": False, "accept": None}
    view["match"]["notices"] = [sent | {"piece": piece, "sentence": f"Move {piece}."} for piece in (12, 21, 22)]
    view["match"]["placed"] = [11]
    events = f"event: view\ndata: {json.dumps(view)}\n\n"
    page.route("**/api/events*", lambda route: route.fulfill(body=events, content_type="text/event-stream"))
    page.reload()
    checklist = page.get_by_role("region", name="Notice")
    expect(checklist).to_contain_text("1 of 4 done")
    expect(checklist.get_by_role("listitem")).to_have_text(["Move 12.", "Move 21.", "Move 22.", "Red 11"])
    expect(ship(page, 11)).to_have_accessible_name("Red 11, sound, in place")
    expect(page.locator(".ghost-wanted .figure").first).to_have_attribute("transform", re.compile(r"^rotate\(30\)"))
    assert button(page, "Pass").bounding_box()["y"] < checklist.bounding_box()["y"]
