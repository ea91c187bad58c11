"""Opens the pages for one run."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

from companion.devices.terminal.displays import has_desktop
from companion.dialogue.dialogue import Dialogue
from companion.errors import Problem
from companion.prompts.events import Web
from companion.web.server import serving
from companion.web.table.app import table_app
from companion.web.table.connections import Connections
from companion.web.table.last_table import LastTable, last_table, remember_table
from companion.web.table.table_api import TableApi


@contextmanager
def open_pages(dialogue: Dialogue, lan: bool, port: int) -> Iterator[Connections]:
    last, channels = last_table(), dialogue.channels
    connections = Connections(dialogue, last.key, has_phones=lan)
    with closing(TableApi(dialogue, connections.access)) as api, ExitStack() as stopping:
        app = table_app(connections, api, dialogue.wording)
        try:
            connections.address = stopping.enter_context(serving(app, port or last.port, lan))
        except Problem:
            if port:
                raise
            connections.address = stopping.enter_context(serving(app, 0, lan))
        stopping.callback(connections.say_goodbye)
        remember_table(LastTable(urlsplit(connections.address).port or 0, last.key))
        # The key follows a "#", so a browser never sends it as part of an address.
        url = f"{connections.address}#table={last.key}"
        dialogue.emit(Web(url))
        dialogue.write("web.address" if lan else "web.local_address", url=url, address=connections.address)
        channels.displays.append(connections)
        channels.pages, channels.table_page, channels.on_words = connections, connections, connections.note_words
        open_in_browser(url)
        yield connections


def open_in_browser(url: str) -> None:
    """Some ways of opening one wait until it is closed."""
    if has_desktop():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
