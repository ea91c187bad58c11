"""Offers the table's page to somebody who has started the program with no command, on a desktop."""

from contextlib import ExitStack
from enum import StrEnum, auto

from companion.devices.terminal.displays import has_desktop
from companion.dialogue.dialogue import Dialogue
from companion.dialogue.host_runner import run
from companion.errors import Problem
from companion.prompts import Answer, Choose
from companion.prompts.keywords import Keyword
from companion.settings import save_settings


class PageWord(StrEnum):
    WITH_PHONES = auto()


_SETTING_FOR: dict[StrEnum, str] = {Keyword.YES: "here", PageWord.WITH_PHONES: "phones", Keyword.NO: "never"}


def offer_page(closing: ExitStack, dialogue: Dialogue) -> None:
    """The answer is remembered."""
    if not has_desktop():
        return
    try:
        if dialogue.settings.page == "ask":
            answers: list[Answer[StrEnum]] = dialogue.answers(*_SETTING_FOR)
            wish = run(dialogue, dialogue.choose(Choose(question=dialogue.wording.line("web.offer"), answers=answers)))
            dialogue.settings = dialogue.settings.overridden(page=_SETTING_FOR[wish])
            save_settings(page=dialogue.settings.page)
            dialogue.write("web.remembered")
    except Problem as problem:
        dialogue.speak(dialogue.wording.explain(problem))
    if dialogue.settings.page != "never":
        from companion.web.table.opening import open_pages  # only now, so that the greeting does not wait for it

        closing.enter_context(open_pages(dialogue, lan=dialogue.settings.page == "phones", port=0))
