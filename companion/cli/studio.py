"""`studio`: the therapist's page."""

import secrets
import signal
import sys
import time
from contextlib import suppress

from companion.cli import common
from companion.cli.attachments import STOPPING
from companion.cli.common import chosen, explained
from companion.devices.terminal.displays import print_json
from companion.errors import Problem


@explained
def studio(
    port: common.Port = 0,
    lang: common.Lang = None,
    engine: common.Engine = None,
    mute: common.Mute = False,
    json: common.Json = False,
) -> None:
    """Open the therapist's page: patients, exercises, review and reports. Only this machine can reach it."""
    from companion.therapy.records.scratch import sweep
    from companion.web.server import serving
    from companion.web.studio.app import studio_app
    from companion.web.studio.asking import Studio
    from companion.web.table.opening import open_in_browser

    opened, key = Studio(*chosen(lang=lang, engine=engine), mute), secrets.token_urlsafe(16)
    with suppress(Problem):  # the pages tell of a folder that cannot be written
        sweep()
    for number in STOPPING:
        signal.signal(number, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        serving(studio_app(key, opened), port, largest_body=sys.maxsize) as address,  # its routes have their own limits
    ):
        url = f"{address}?key={key}"
        if json:
            print_json({"event": "web", "url": url})
        else:
            print(opened.wording.line("review.address", url=url), flush=True)
        open_in_browser(url)
        while True:
            time.sleep(1)
    if opened.visit:
        opened.visit.close()
