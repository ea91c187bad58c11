"""A question and an invitation, as one page is sent them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import segno

from companion.prompts import Button, Choose, Compete, Dictate, Manner, Pause, Prompt


def buttons_of_table(prompt: Prompt[Any], open_hands: bool) -> dict[str, Button]:
    """With open hands it has every seat's too."""
    if open_hands:
        return {answer.id: answer.button for answer in prompt.answers if answer.button}
    return prompt.buttons_for(None)


def prompt_for_table(prompt: Prompt[Any], open_hands: bool) -> dict[str, Any]:
    buttons = buttons_of_table(prompt, open_hands)
    sees_turn = prompt.buttons_for(prompt.seat).keys() <= buttons.keys()
    return _shown(prompt, buttons, prompt.keys_for(prompt.seat if sees_turn else None), has_the_floor=True)


def prompt_for_seat(prompt: Prompt[Any], seat: int) -> dict[str, Any]:
    if prompt.for_table:
        prompt = Pause()
    return _shown(prompt, prompt.buttons_for(seat), prompt.keys_for(seat), has_the_floor=prompt.seat in (None, seat))


def _shown(
    prompt: Prompt[Any], buttons: Mapping[str, Button], keys: Mapping[str, str], has_the_floor: bool
) -> dict[str, Any]:
    key_of = {id_: key for key, id_ in keys.items()}
    choices = [
        {
            "label": button.label,
            "meaning": id_,
            "picture": button.picture,
            "card": button.card,
            "key": key_of.get(id_, ""),
            "seat": button.seat,
            "owner": button.owner,
        }
        for id_, button in buttons.items()
    ]
    is_typed = isinstance(prompt, Dictate | Choose) and prompt.typed
    is_open_question = is_typed or (isinstance(prompt, Dictate) and prompt.manner is Manner.REQUIRED)
    return {
        "choices": choices,
        "takes_text": is_open_question and has_the_floor,
        "is_race": isinstance(prompt, Compete),
    }


def join_address(address: str, code: str) -> str:
    return f"{address}#code={code}"


def invitation(name: str, code: str | None, address: str) -> dict[str, str | None]:
    """A seat that is taken has no code."""
    return {"name": name, "code": code, "qr": code and _qr(join_address(address, code))}


@lru_cache(32)
def _qr(text: str) -> str:
    return segno.make(text, micro=False).png_data_uri(scale=4, border=3)
