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
from companion.web.app import table_app
from companion.web.desk import Desk
from companion.web.hub import Hub
from companion.web.last_table import LastTable, last_table, remember_table
from companion.web.server import serving


@contextmanager
def open_pages(dialogue: Dialogue, lan: bool, port: int) -> Iterator[Hub]:
    last, channels = last_table(), dialogue.channels
    hub = Hub(dialogue, last.key, has_phones=lan)
    with closing(Desk(dialogue, hub.access)) as desk, ExitStack() as stopping:
        app = table_app(hub, desk, dialogue.wording)
        try:
            hub.address = stopping.enter_context(serving(app, port or last.port, lan))
        except Problem:
            if port:
                raise
            hub.address = stopping.enter_context(serving(app, 0, lan))
        stopping.callback(hub.say_goodbye)
        remember_table(LastTable(urlsplit(hub.address).port or 0, last.key))
        # The key follows a "#", so a browser never sends it as part of an address.
        url = f"{hub.address}#table={last.key}"
        dialogue.emit(Web(url))
        dialogue.write("web.address" if lan else "web.local_address", url=url, address=hub.address)
        channels.displays.append(hub)
        channels.pages, channels.table_page, channels.on_words = hub, hub, hub.note_words
        open_in_browser(url)
        yield hub


def open_in_browser(url: str) -> None:
    """Some ways of opening one wait until it is closed."""
    if has_desktop():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
