"""Joining and taking seats, as players do it."""

from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.web.serving import OWNERS_CODES

PHONE = {"width": 390, "height": 844}
GALACTICA = {"type": "new", "game": "galactica", "players": [{"name": "Ana"}, {"name": "Ben"}]}


def button(page, name):
    return page.get_by_role("button", name=name)


def scanned(page, name, table):
    """What a phone's camera would read, pointed at this table. A screen on the Pi names it by its network name."""
    code = page.get_by_role("img", name=name)
    expect(code).to_have_js_property("complete", True)
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    link = cv2.QRCodeDetectorAruco().detectAndDecode(
        cv2.copyMakeBorder(picture, *[30] * 4, cv2.BORDER_CONSTANT, value=255)
    )[0]
    return f"{table}#{urlsplit(link).fragment}"


@pytest.mark.trial
def test_a_seat_is_taken_by_its_code_kept_through_a_reload_and_moved_to_another_phone(open_page, by_hand):
    tv = open_page(by_hand)
    tv.request.post(f"{by_hand}api/commands", data=GALACTICA)
    tv.goto(f"{by_hand}#/seat/0")
    expect(tv).to_have_url(f"{by_hand}#/")
    expect(button(tv, "Sit here, as Humans")).to_be_visible()
    first = open_page(scanned(tv, "seat of Humans", by_hand), joined=False, **PHONE)
    expect(button(first, "Place the fleet")).to_be_visible()
    expect(tv.get_by_role("region", name="Humans")).to_contain_text("Seated")
    first.reload()
    button(first, "Place the fleet").click()
    expect(first.get_by_role("img", name="Battlestar").or_(button(first, "Battlestar")).first).to_be_visible()

    button(first, "Players").click()
    button(first, "Move the seat of Humans").click()
    second = open_page(scanned(first, "take over", by_hand), joined=False, **PHONE)
    expect(second.locator("[data-piece]").first).to_be_visible()
    expect(first.get_by_role("heading", name="Take your seats")).to_be_visible()
    button(first, "Just watch").click()
    expect(first.get_by_role("group", name="Table tools")).to_be_visible()
    expect(first.locator("[data-piece]")).to_have_count(0)


def test_one_device_is_covered_between_two_players_and_an_undo_or_a_draw_asks_the_seats(open_page, by_hand):
    page = open_page(by_hand, **PHONE)
    page.request.post(f"{by_hand}api/commands", data=GALACTICA)
    button(page, "Pass this device round").click()
    button(page, "Show the side of Humans").click()
    button(page, "Place the fleet").click()
    expect(page.get_by_role("heading", name="Pass to Ben")).to_be_visible()
    expect(page.locator("[data-piece], [data-ghost]")).to_have_count(0)
    page.reload()
    button(page, "Show the side of Cylons").click()
    expect(button(page, "Place the fleet")).to_be_visible()
    expect(page.locator("[data-piece]")).to_have_count(0)

    button(page, "Undo").click()
    button(page, "Take it back").click()
    button(page, "Agree for Humans").click()
    expect(page.get_by_role("alert", name="Consent")).to_have_count(0)
    assert page.request.get(f"{by_hand}api/view").json()["match"]["recent"][-1]["kind"] == "undo"

    match = page.request.get(f"{by_hand}api/view").json()["match"]
    page.request.post(f"{by_hand}api/commands", data={"type": "choose", "choice": match["concessions"][-1]["id"]})
    expect(page.get_by_role("alert", name="Consent")).to_contain_text("Agree to a draw?")
    for side in ("Humans", "Cylons"):
        button(page, f"Agree for {side}").click()
    expect(button(page, "Rematch")).to_be_visible()
    # The seats outlast the result, so that it can be taken back.
    button(page, "Undo").click()
    button(page, "Take it back").click()
    for side in ("Humans", "Cylons"):
        button(page, f"Agree for {side}").click()
    expect(page.get_by_role("heading", name="Pass to")).to_be_visible()


@pytest.mark.trial
def test_a_stranger_types_the_code_and_then_the_owners_to_set_up(open_page, by_hand):
    code = open_page(by_hand).request.get(f"{by_hand}api/invitation").json()["code"]
    page = open_page(f"{by_hand}#/setup", joined=False, **PHONE)
    for typed, then in (("12", "not this table's code"), (code, "Only the table's owner")):
        page.get_by_label("Join code").fill(typed)
        button(page, "Join").click()
        expect(page.get_by_text(then)).to_be_visible()
    button(page, "Give the owner's code").click()
    for typed, then in ((code, "That is the join code"), (OWNERS_CODES[by_hand], "Camera")):
        page.get_by_role("textbox", name="Owner's code").fill(typed)
        button(page, "Carry on").click()
        expect(page.get_by_text(then).first).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
