"""The commands of any conversation, in a game or not."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.errors import EXPLAINED
from companion.prompts import Answer, Choose, Manner, Prompt
from companion.prompts.keywords import Command, Keyword
from companion.prompts.question import KeyPhrases
from companion.prompts.replies import Leaving, Source
from companion.settings import QUICKEST_RATE, SLOWEST_RATE

RATE_STEP = 25
LINES_REPEATED = 4
_HARMLESS = (Command.REPEAT, Command.HELP, Command.COMMANDS, Command.WAIT, Command.HUSH, Command.ATTEND)
_UNLISTED = (Command.WAIT, Command.COMMANDS, Command.ATTEND)


def commands_of(dialogue: Dialogue) -> dict[StrEnum, Handler]:
    general: dict[Command, Callable[[Dialogue, Request], Awaitable[After]]] = {
        Command.REPEAT: _repeat,
        Command.HELP: _help,
        Command.COMMANDS: _list_commands,
        Command.WAIT: _wait,
        Command.PAUSE: _pause,
        Command.QUIT: _quit,
        Command.FASTER: _change_rate,
        Command.SLOWER: _change_rate,
        Command.HUSH: _hush,
        Command.ATTEND: _attend,
    }
    own: dict[StrEnum, Handler] = {
        command: Handler(partial(act, dialogue), is_harmless=command in _HARMLESS, is_listed=command not in _UNLISTED)
        for command, act in general.items()
    }
    if (wording := dialogue.wording).patient:  # or "oggi sono stanca, non ce la faccio" would be a wrong answer
        plea = KeyPhrases(wording.ways(Command.QUIT), only_beside=wording.section("patients_phrases")["around_a_plea"])
        own[Command.QUIT] = replace(own[Command.QUIT], key_phrases=plea)
    return own | dialogue.commands


def how_to_answer(dialogue: Dialogue, prompt: Prompt[Any]) -> str:
    labels = [button.label for button in prompt.buttons_for(None).values()]
    return prompt.help or (dialogue.wording.line("talk.help_now", answers=labels) if labels else "")


async def pause(dialogue: Dialogue, interrupted: Prompt[Any]) -> After:
    recent = [line for line in dialogue.recent if line != dialogue.wording.line("talk.still_listening")]
    dialogue.say("talk.paused")
    answers: list[Answer[StrEnum]] = [*dialogue.answers(Keyword.RESUME), *dialogue.answers(Command.QUIT)]
    chosen = None
    while chosen is None or chosen.value is Command.QUIT:
        chosen = await dialogue.offer(Choose(answers=answers, manner=Manner.AMBIENT, exclusive=True))
        if (
            chosen
            and chosen.value is Command.QUIT
            and await _means_to_quit(dialogue, chosen.said.source, chosen.seat, chosen.is_sure)
        ):
            raise Leaving
    dialogue.say("talk.resumed")
    _say_again(dialogue, recent, interrupted)
    return After.ASK_AGAIN


async def _means_to_quit(dialogue: Dialogue, source: Source, seat: int | None, is_sure: bool) -> bool:
    """A misheard word must not end the evening, so a spoken one is checked. Saying it again is a yes."""
    ways = dialogue.wording.ways(Command.QUIT)
    if seat is not None and dialogue.is_shared:
        return await dialogue.table_agrees(seat, dialogue.wording.line("talk.to_stop"))
    is_certain = is_sure and source is not Source.MICROPHONE
    return is_certain or await dialogue.always_check(dialogue.wording.line("talk.really_quit"), also_yes=ways)


async def _pause(dialogue: Dialogue, request: Request) -> After:
    return await pause(dialogue, request.question.prompt)


async def _repeat(dialogue: Dialogue, request: Request) -> After:
    _say_again(dialogue, dialogue.recent, request.question.prompt)
    return After.ASK_AGAIN


def _say_again(dialogue: Dialogue, lines: list[str], prompt: Prompt[Any]) -> None:
    dialogue.recent = []
    latest = list(dict.fromkeys(lines))[-LINES_REPEATED:]
    for line in latest or [prompt.question or dialogue.wording.line("talk.nothing_to_repeat")]:
        dialogue.speak(line)


async def _help(dialogue: Dialogue, request: Request) -> After:
    wording = dialogue.wording
    if how := how_to_answer(dialogue, request.question.prompt):
        dialogue.mention(how)
    dialogue.mention(wording.line("talk.help", commands=[wording.ways(command)[0] for command in dialogue.suggested]))
    dialogue.write("talk.all_commands")
    return After.ASK_AGAIN


async def _wait(dialogue: Dialogue, request: Request) -> After:
    if not request.so_far:
        dialogue.mention(dialogue.wording.line("talk.take_your_time"))
    return After.LISTEN_ON


async def _attend(dialogue: Dialogue, _: Request) -> After:
    dialogue.table_talk.was_called(dialogue.channels.inbox.now())
    dialogue.mention(dialogue.wording.line("talk.here_i_am"))
    return After.ASK_AGAIN


async def _list_commands(dialogue: Dialogue, request: Request) -> After:
    wording, question = dialogue.wording, request.question
    dialogue.mention(wording.line("talk.commands", commands=[wording.ways(command)[0] for command in question.listed]))
    if dialogue.channels.keyboard:
        names, public = wording.section("key_names"), question.prompt.buttons_for(None)
        labels = {own.key: wording.ways(command)[0] for command, own in question.commands.items() if own.key}
        labels |= {key: public[id_].label for key, id_ in question.prompt.keys_for(None).items() if id_ in public}
        keys = [
            wording.line("talk.key", key=names.get(key, key.upper()), phrase=label) for key, label in labels.items()
        ]
        dialogue.write("talk.help_keys", keys=", ".join(keys))
    return After.ASK_AGAIN


async def _quit(dialogue: Dialogue, request: Request) -> After:
    commanded = request.commanded
    if await _means_to_quit(dialogue, commanded.source, commanded.seat, commanded.is_sure):
        raise Leaving
    if question := request.question.prompt.question:
        dialogue.speak(question)
    return After.ASK_AGAIN


async def _change_rate(dialogue: Dialogue, request: Request) -> After:
    step = RATE_STEP if request.commanded.command is Command.FASTER else -RATE_STEP
    rate = min(max(dialogue.settings.rate + step, SLOWEST_RATE), QUICKEST_RATE)
    dialogue.set_rate(rate)
    dialogue.say("talk.rate", rate=rate)
    try:
        dialogue.keep_rate(rate)
    except EXPLAINED as error:
        dialogue.speak(dialogue.wording.explain(error))
    return After.ASK_AGAIN


async def _hush(dialogue: Dialogue, _: Request) -> After:
    if dialogue.channels.speaker:
        dialogue.channels.speaker.hush()
    return After.ASK_AGAIN
