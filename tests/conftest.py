import pytest

from models.catalogue import model_for
from models.errors import ModelError
from models.store import Store
from speech.language.language import language
from speech.recognition.engines.parakeet import ParakeetRecogniser
from speech.recognition.engines.whisper import WhisperRecogniser
from tests.support.browser import chromium, launched_chromium  # noqa: F401
from tests.support.cores import share_of_cores  # noqa: F401
from tests.support.vosk_models import korean_model, tone_model  # noqa: F401


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CANTASTORIE_HOME", str(folder := tmp_path / "casa di Niccolò"))
    return folder


@pytest.fixture(scope="session")
def whisper_folder():
    """Fetched into the user's model cache, once."""
    return Store().fetch(model_for("whisper", "it"))


@pytest.fixture(scope="session")
def whisper(whisper_folder):
    return WhisperRecogniser(whisper_folder, language("it"))


@pytest.fixture(scope="session")
def parakeet_folder():
    try:
        return Store().fetch(model_for("parakeet", "it"))
    except ModelError as error:
        if error.reason != "download_refused":
            raise
        pytest.skip(f"{error.details['host']} refused Parakeet, with status {error.details['status']}")


@pytest.fixture(scope="session")
def parakeet(parakeet_folder):
    return ParakeetRecogniser(parakeet_folder, language("it"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two workers share the tests. Those with a speech model keep together, so that each model is loaded once."""
    for item in items:
        if {"parakeet_folder", "whisper_folder", "engine"} & set(item.fixturenames) and item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.xdist_group("live" if "room" in item.fixturenames else "models"))
    items.sort(key=lambda item: item.get_closest_marker("slow") is None)
