"""Chooses a recogniser for this machine, and fetches its model when it has to."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import psutil

from companion.devices.consent import Audience, audience_here, may_fetch, says_yes
from companion.devices.provisioning.engine_table import ENGINE_NAMES, ENGINES
from companion.devices.provisioning.trial import Trial, try_out
from companion.devices.terminal.displays import notify
from companion.errors import Problem
from companion.wording import Wording
from models.catalogue import Model, model_for
from models.errors import ModelError
from models.store import Store
from speech.errors import SpeechError
from speech.recognition.protocol import Recogniser

SLOWEST_PACE = 0.7  # seconds of work for a second of speech; the rest is for the voice, the judge and the page


def has_memory_for(model: Model) -> bool:
    return bool(psutil.virtual_memory().total >= ENGINES[model.engine].memory_gb * 2**30)


class Engines:
    def __init__(self, wording: Wording, store: Store | None = None, audience: Audience | None = None) -> None:
        self._audience = audience or audience_here()
        self._wording, self.store = wording, store or Store()
        self.load = lru_cache(1)(self._load)

    def installed(self, wish: str) -> Model | None:
        """The most accurate one that works here and keeps up with speech; failing that, the lightest. No network."""
        found = [model for model in self.by_accuracy(wish) if self.store.find(model)]
        working = [model for model in found if not self.store.failed_trial(model)] or found
        return next((model for model in working if model is working[-1] or self._keeps_up(model)), None)

    def provide(self, wish: str) -> Model:
        if model := self.installed(wish):
            if self.store.failed_trial(model):
                notify(self._wording.line("engines.doubtful", model=model.name, other=self._other(model).engine))
            return model
        candidates = [model for model in self._candidates(wish) if wish != "auto" or has_memory_for(model)]
        for model, other in pairwise(candidates):
            try:
                return self._install_if_agreed(model)
            except ModelError as error:
                cause = self._wording.explain(error)
                notify(self._wording.line("engines.falling_back", cause=cause, engine=model.engine, other=other.engine))
        return self._install_if_agreed(candidates[-1])

    def _install_if_agreed(self, model: Model) -> Model:
        if not may_fetch(model, self._audience, self._wording):
            raise Problem("model_not_agreed", engine=model.engine, megabytes=model.megabytes)
        return self.install(model)

    def install(self, model: Model) -> Model:
        """Returns another engine's model if this one fails its trial and the user takes the offer."""
        self.fetch(model)
        return self.on_trial(model)

    def on_trial(self, model: Model) -> Model:
        if (trial := self.trial(model)).passed:
            notify(
                self._wording.line("engines.ready" if trial.pace <= SLOWEST_PACE else "engines.slow", model=model.name)
            )
            return model
        other = self._other(model)
        notify(
            self._wording.line("engines.failed_trial", model=model.name, percent=trial.words_right, other=other.engine)
        )
        offer = self._wording.line("engines.offer", other=other.engine, megabytes=other.megabytes)
        if self.store.failed_trial(other) or self._audience is not Audience.TERMINAL:
            return model
        return self.install(other) if says_yes(offer, self._wording) else model

    def trial(self, model: Model) -> Trial:
        try:
            trial = try_out(self.load(model), self._wording.language, ENGINES[model.engine].cores)
        except SpeechError as error:
            notify(self._wording.explain(error))
            trial = Trial(0)
        with suppress(OSError):  # a store that is shared read-only is tried again the next time
            self.store.record_trial(model, trial.passed)
            self.store.record_pace(model, trial.pace)
        return trial

    def by_accuracy(self, wish: str = "auto") -> list[Model]:
        return sorted(self._candidates(wish), key=lambda model: -ENGINES[model.engine].accuracy)

    def _keeps_up(self, model: Model) -> bool:
        if not has_memory_for(model):
            return False
        if (pace := self.store.pace(model)) is not None:
            return pace <= SLOWEST_PACE
        trial = self.trial(model)
        return trial.passed and trial.pace <= SLOWEST_PACE

    def _load(self, model: Model) -> Recogniser:
        return ENGINES[model.engine].load(self.store.root / model.name, self._wording.language)

    def _candidates(self, wish: str) -> list[Model]:
        return [model_for(engine, self._wording.code) for engine in ENGINE_NAMES if wish in ("auto", engine)]

    def _other(self, model: Model) -> Model:
        others = [other for other in self._candidates("auto") if other != model]
        return min(others, key=lambda other: (self.store.failed_trial(other), not has_memory_for(other)))

    def fetch(self, model: Model) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

        if self.store.find(model):
            return
        notify(self._wording.line("engines.fetching", model=model.name, megabytes=model.megabytes))
        columns = BarColumn(), DownloadColumn(), TimeRemainingColumn()
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            task = progress.add_task(model.name, total=sum(file.size for file in model.files))
            self.store.fetch(model, lambda more: progress.advance(task, more))
