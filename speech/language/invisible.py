"""Characters that take no room, which word processors, web pages and chats leave in text."""

import re

# Unicode's default-ignorable code points, for use in a character class.
INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_PICTURE = "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2194-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_STYLED = f"{_PICTURE}[\ufe0e\ufe0f]?"
_REGION_FLAG = "\U0001f3f4[\U000e0020-\U000e007e]{1,8}\U000e007f"
_KEYCAP = "[0-9#*]\ufe0f\u20e3"
_EMOJI_OR_INVISIBLE = re.compile(f"({_REGION_FLAG}|{_KEYCAP}|{_STYLED}(?:\u200d{_STYLED})*)|[{INVISIBLE}]")


def visible(text: str) -> str:
    """Inside an emoji they choose the picture, so there they stay."""
    return text if text.isascii() else _EMOJI_OR_INVISIBLE.sub(r"\1", text)
