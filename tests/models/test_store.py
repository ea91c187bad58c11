import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from companion.room import engines
from companion.wording import Wording
from models.catalogue import Model, RemoteFile, model_for
from models.errors import ModelError
from models.store import Store
from speech.engines.vosk import VoskRecogniser
from speech.language.language import language
from tests.support.program import records, run
from tests.support.vosk_models import tones


@pytest.fixture
def archive(tone_model, tmp_path):
    return Path(shutil.make_archive(tmp_path / "modello più piccolo", "zip", tone_model.parent, tone_model.name))


@pytest.fixture
def served(archive):
    """The tone model on a loopback server, behaving as its path says."""
    content = archive.read_bytes()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(403 if "refused" in self.path else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(
                content[:100] if "cut" in self.path else content[::-1] if "corrupt" in self.path else content
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def model(path, name="tones"):
            file = RemoteFile(
                f"http://127.0.0.1:{server.server_port}/{path}.zip", len(content), hashlib.sha256(content).hexdigest()
            )
            return Model(name, "vosk", ("it",), "MIT", (file,))

        yield model
        server.shutdown()


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("CANTASTORIE_MODELS", str(tmp_path / "i miei modelli"))
    return Store()


def test_a_download_reports_progress_and_loads(store, served):
    arrived, model = [], served("good")
    folder = store.fetch(model, arrived.append)
    assert sum(arrived) >= model.files[0].size
    assert [word.text for word in VoskRecogniser(folder, language("it")).hear(tones("gatto")).freely()] == ["gatto"]


@pytest.mark.parametrize(
    ("path", "reason"), [("refused", "download_refused"), ("cut", "download_cut_off"), ("corrupt", "download_corrupt")]
)
def test_a_bad_download_names_its_cause_and_leaves_nothing(store, served, path, reason):
    with pytest.raises(ModelError) as error:
        store.fetch(served(path))
    assert error.value.reason == reason
    assert [file.name for file in store.root.iterdir() if file.name != ".lock"] == []


def test_an_installed_model_touches_no_network(store, served, monkeypatch):
    store.fetch(served("good", model_for("vosk", "it").name))
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went to the network"))
    assert engines.Engines(Wording("it")).provide("auto").engine == "vosk"


def test_when_vosk_cannot_be_had_it_says_why_and_moves_to_whisper(store, served, monkeypatch, capsys):
    whisper = Model("stand-in", "whisper", ("it",), "MIT", ())
    monkeypatch.setattr(engines, "model_for", lambda engine, _: served("refused") if engine == "vosk" else whisper)
    monkeypatch.setattr(
        Store, "fetch", lambda self, model, progress, fetch=Store.fetch: model == whisper or fetch(self, model)
    )
    monkeypatch.setattr(engines.Engines, "trial", lambda *_: engines.Trial(100))
    assert engines.Engines(Wording("it")).provide("auto") == whisper
    assert "(errore 403). Passo da Vosk a Whisper" in capsys.readouterr().err


def test_adopting_a_zip_tries_it_and_offers_the_other_engine(store, archive):
    assert "non ha superato la prova" in (told := run("models", "adopt", archive).stderr)
    assert "cantastorie models fetch whisper" in told
    assert [model["name"] for model in records("models") if model["installed"]] == ["vosk-model-small-it-0.22"]
    run("models", "remove", "vosk")
    assert not any(model["installed"] for model in records("models", "list"))


def test_what_is_no_model_is_refused(store, tmp_path):
    (tmp_path / "note.zip").write_text("ciao")
    for source in (tmp_path / "note.zip", tmp_path):
        assert "non contiene un modello" in run("models", "adopt", source, status=1).stderr
