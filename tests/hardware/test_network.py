import socket

import pytest

from hardware.network import Hotspot, page_address, read_hotspot


@pytest.mark.parametrize(
    ("host", "port", "address"),
    [
        ("table", 80, "http://table.local/"),
        ("table", 8000, "http://table.local:8000/"),
        ("Annes-Laptop.local", 8000, "http://annes-laptop.local:8000/"),
        ("pi.home.example", 80, "http://pi.local/"),
    ],
)
def test_the_page_address(monkeypatch, host, port, address):
    monkeypatch.setattr(socket, "gethostname", lambda: host)
    assert page_address(port) == address


def test_the_installers_note_is_read(tmp_path):
    assert read_hotspot(tmp_path) is None
    (tmp_path / "hotspot.json").write_text('{"name": "Table", "password": "abcd-efgh", "address": "http://10.42.0.1/"}')
    assert read_hotspot(tmp_path) == Hotspot("Table", "abcd-efgh", "http://10.42.0.1/")


@pytest.mark.parametrize("note", [b"", b"\xff", b"[]", b"7", b"{}", b'{"name": "a", "password": 1, "address": "b"}'])
def test_a_damaged_note_is_no_hotspot(tmp_path, note):
    (tmp_path / "hotspot.json").write_bytes(note)
    assert read_hotspot(tmp_path) is None


def test_the_join_code_escapes_its_separators():
    assert Hotspot('a;b"', "c:d,\\", "").join_code == r"WIFI:T:WPA;S:a\;b\";P:c\:d\,\\;;"
