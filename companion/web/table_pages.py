"""Opens the pages for one run."""

import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from os import environ

from companion.dialogue.conversation import Conversation
from companion.dialogue.events import Web
from companion.web.app import table_app
from companion.web.hub import Hub
from companion.web.server import serving


@contextmanager
def open_pages(talk: Conversation, lan: bool, port: int) -> Iterator[Hub]:
    hub = Hub(talk)
    with serving(table_app(hub, talk.wording), port, lan) as hub.address:
        # The key follows a "#", so a browser never sends it as part of a request.
        url = f"{hub.address}#table={hub.access.table_key}"
        talk.emit(Web(url))
        talk.write("web.address" if lan else "web.local_address", url=url, address=hub.address)
        talk.channels.displays.append(hub)
        talk.channels.pages = hub
        open_in_browser(url)
        yield hub


def open_in_browser(url: str) -> None:
    """Only for a person at a desktop: elsewhere a text browser might take over the terminal."""
    if sys.stdout.isatty() and (sys.platform != "linux" or environ.get("DISPLAY") or environ.get("WAYLAND_DISPLAY")):
        webbrowser.open(url)
