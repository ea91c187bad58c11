"""Offers the table's page to somebody who has started the program with no command, on a desktop."""

from contextlib import ExitStack
from enum import StrEnum, auto

from companion.devices.displays import has_desktop
from companion.dialogue.conversation import Conversation
from companion.dialogue.loop import run
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Answer, Choose
from companion.errors import Problem
from companion.settings import save_settings


class PageWord(StrEnum):
    WITH_PHONES = auto()


_SETTING_FOR: dict[StrEnum, str] = {Word.YES: "here", PageWord.WITH_PHONES: "phones", Word.NO: "never"}


def offer_page(closing: ExitStack, talk: Conversation) -> None:
    """The answer is remembered."""
    if not has_desktop():
        return
    try:
        if talk.settings.page == "ask":
            answers: list[Answer[StrEnum]] = talk.answers(*_SETTING_FOR)
            wish = run(talk, talk.choose(Choose(question=talk.wording.line("web.offer"), answers=answers)))
            talk.settings = talk.settings.overridden(page=_SETTING_FOR[wish])
            save_settings(page=talk.settings.page)
            talk.write("web.remembered")
    except Problem as problem:
        talk.speak(talk.wording.explain(problem))
    if talk.settings.page != "never":
        from companion.web.table_pages import open_pages  # only now, so that the greeting does not wait for it

        closing.enter_context(open_pages(talk, lan=talk.settings.page == "phones", port=0))
