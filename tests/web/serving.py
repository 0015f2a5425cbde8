"""A wired table, served on loopback."""

import threading
from contextlib import contextmanager

from web.server import Server

# For each table that is being served, by its address.
OWNERS_CODES = {}


@contextmanager
def serving(companion):
    server = Server(companion.app, "127.0.0.1", 0)
    thread = threading.Thread(target=server.run)
    thread.start()
    address = f"http://127.0.0.1:{server.port}/"
    OWNERS_CODES[address] = companion.codes.owner
    try:
        yield address
    finally:
        del OWNERS_CODES[address]
        companion.service.broadcast.close()
        server.stop()
        thread.join()
