"""The therapist's page in real Chromium, with no terminal after the first command."""

import io
import os
import shutil
import zipfile
from pathlib import Path

import pylangacq
import pytest
import requests
from PIL import Image
from playwright.sync_api import expect

from companion.decks import photographs  # noqa: F401  # so that Pillow can save a HEIC
from companion.settings import save_settings
from companion.therapy.records.store import open_records
from companion.therapy.story_files import split_into_units
from speech.language.language import language
from tests.support.browser import open_page, violations
from tests.support.clips import clip, sound
from tests.support.program import run, running
from tests.support.room import virtual_room
from tests.support.studio_page import LAPTOP, answer, check, click, set_up_visit

STORED = Path(__file__).parents[1] / "stored"
PROSE = (
    "La gita\nLeo prende il treno con la nonna. "
    "In stazione compra un panino e perde il biglietto. Un signore lo ritrova."
)


@pytest.mark.slow
@pytest.mark.long
def test_a_new_patient_through_three_visits_to_the_report_and_the_exports(chromium, parakeet_folder, tmp_path):
    save_settings(voice="system", timers=0.2)
    with virtual_room() as room, running("studio", "--engine", "parakeet", "--mute", env=room.env) as studio:
        page = open_page(chromium, studio.until("web")["url"], LAPTOP)
        page.on("dialog", lambda dialog: dialog.accept())
        check(page, "empty")
        page.get_by_label("Nuovo paziente").fill("Girasole <b>")
        click(page, "Aggiungi")
        patient = page.url
        page.get_by_label("Conserva la voce").check()
        page.get_by_label("Pazienza").fill("10")
        click(page, "Salva le impostazioni")

        # A story that is heard in the room, with a cue; then its delayed recall.
        set_up_visit(
            page, "Racconto", "Ricordo differito", microphone=True, story="Il cappello di Marta (livello 1, 6 unità)"
        )
        page.get_by_role("button", name="Ho letto").click(timeout=60_000)
        expect(page.get_by_role("button", name="Suggerimento")).to_be_visible()
        room.speak(sound("retell-fair"))
        expect(page.locator(".units .recalled")).to_have_count(4)
        click(page, "Suggerimento")
        expect(page.locator("#line")).to_contain_text("Pensa a questo")
        answer(page, "lo ritrova dietro una barca")
        check(page, "visit")
        click(page, "Fine della risposta")
        expect(page.locator("#results")).to_contain_text("4/6")
        expect(page.locator("#delayed")).to_contain_text("«Il cappello di Marta»9:")
        click(page, "Comincia:")
        click(page, "Comincia subito")
        page.get_by_role("button", name="Ricordata: Marta").first.click()
        expect(page.locator(".units .recalled")).to_have_count(1)
        click(page, "Fine della risposta")
        expect(page.locator("#results")).to_contain_text("differito1/6")

        # Its review: a word is played, and a phrase is split between the speakers.
        click(page, "ricordo immediato", "link")
        page.get_by_role("button", name="vento", exact=True).click()
        page.wait_for_function("() => document.querySelector('audio').currentTime > 1.5")
        older = page.context.new_page()
        older.goto(page.url)
        phrase = page.get_by_role("textbox", name="Frase").first
        phrase.fill(phrase.input_value().replace(" vento", "\nvento"))
        click(page, "Salva e ricalcola")
        expect(page.locator("[name=speaker-1]")).to_have_value("therapist")
        page.locator("[name=speaker-1]").select_option("patient")
        page.locator("[name=free-4]").select_option("reworded")
        click(page, "Salva e ricalcola")
        expect(page.get_by_role("heading", name="Ricordate: 5 su 6")).to_be_visible()
        check(page, "review")
        older.get_by_label("Nota").fill("scritta nella scheda vecchia")
        click(older, "Salva e ricalcola")
        expect(older.get_by_role("alert")).to_contain_text("un'altra finestra")
        expect(older.get_by_text("scritta nella scheda vecchia")).to_be_visible()
        assert violations(older) == []
        older.close(run_before_unload=False)

        # Her own story and picture.
        click(page, "Storie e figure", "link")
        (folder := tmp_path / "foto").mkdir()
        Image.new("RGB", (600, 400), "green").save(folder / "IMG_2041.HEIC")
        Image.new("RGB", (600, 400), "blue").save(folder / "IMG_2042.JPG")
        for leftover in ("IMG_2041.AAE", "IMG_2041.MOV", "Thumbs.db"):
            (folder / leftover).write_text("x")
        page.get_by_label("una cartella intera").set_input_files(folder)
        click(page, "Aggiungi le figure")
        expect(page.locator(".pictures li")).to_have_count(2)
        page.get_by_label("Che cosa raffigura").first.fill("Tartaruga")
        click(page, "Salva nomi e indizi")
        check(page, "materials")
        click(page, "Nuova storia", "link")
        page.get_by_label("Incolla").fill(PROSE)
        click(page, "Dividi in unità")
        expect(page.locator("#preview li")).to_have_count(4)
        check(page, "story")
        click(page, "Salva la storia")

        # A visit with no microphone.
        page.goto(patient)
        set_up_visit(page, "Racconto", "Denominazione", story="La gita (tua, 4 unità)", kind="Le mie figure (1)")
        window = page.context.new_page()
        window.errors = []
        window.goto(page.url + "/patient")
        click(page, "Ho letto")
        answer(page, "leo ha preso il treno con la nonna e ha perso il biglietto")
        check(window, "calm")
        click(page, "Fine della risposta")
        click(page, "Comincia:")
        expect(window.locator("#shown img")).to_be_visible()
        assert "tartaruga" not in window.content()
        check(window, "picture")
        answer(page, "tattaluga")
        click(page, "Fine della risposta")
        click(page, "tartaruga", "link")
        expect(page.get_by_label("automatico: errore fonologico")).to_be_checked()
        check(page, "naming")
        click(page, "Salva e ricalcola")

        # A third, in which one attempt is spoiled, and a recording made elsewhere is dropped in.
        page.goto(patient)
        set_up_visit(page, "Denominazione", kind="Animali", sound="g", pictures="3")
        expect(page.locator("#units")).to_contain_text("g")
        answer(page, "mi scappa la pipì")
        page.get_by_role("button", name="Fine della risposta").dblclick()
        expect(page.locator("#results li")).to_have_count(1)
        answer(page, "boh")
        click(page, "Scarta questa prova")
        expect(page.get_by_role("link", name="Chiudi la seduta")).to_be_visible()
        page.locator("#results a").click()
        page.get_by_label("Escludi").check()
        click(page, "Salva e ricalcola")
        page.goto(patient)
        page.locator("[name=story]").select_option("1a")
        (broken := tmp_path / "rotto.m4a").write_text("rotto")
        page.locator("[type=file]").set_input_files([broken, clip("retell-whole")])
        click(page, "Trascrivi e valuta")
        expect(page.locator("[data-upload] .saved")).to_contain_text("6 su 6")
        expect(page.locator("[data-upload] .problem")).to_contain_text("rotto.m4a non è un file audio")
        page.get_by_label("Note sulla seduta 2").fill("Stanca, ma collabora.")
        page.locator("form:has-text('Note sulla seduta 2') button").click()
        check(page, "patient")

        click(page, "Resoconto della seduta 2", "link")
        expect(page.get_by_text("Stanca, ma collabora.")).to_be_visible()
        expect(page.locator(".measures div", has_text="Errore fonologico")).to_contain_text("1")
        check(page, "report")
        if folder := os.environ.get("SCREENSHOTS"):
            page.goto(f"{patient}/visits/1")
            page.pdf(path=Path(folder, "report.pdf"))
        page.goto(patient)
        with page.expect_download() as export:
            click(page, "Esporta", "link")
        click(page, "Pazienti", "link")
        expect(page.get_by_text("3 in tutto")).to_be_visible()
        check(page, "patients")

        click(page, "Copia di sicurezza", "link")
        for field in ("passphrase", "again"):
            page.fill(f"[name={field}]", "una frase così")
        with page.expect_download() as backup:
            click(page, "Scarica la copia")
        page.goto(patient)
        page.get_by_text("Cancella il paziente").click()
        page.get_by_label("riscrivi lo pseudonimo").fill("girasole <b>")
        click(page, "Cancella per sempre")
        expect(page.get_by_text("Comincia aggiungendo")).to_be_visible()
        click(page, "Copia di sicurezza", "link")
        page.locator("[type=file]").set_input_files(backup.value.path())
        page.get_by_label("La sua frase").fill("una frase cosà")
        click(page, "Ripristina")
        expect(page.locator(".problem")).to_contain_text("non si apre con questa frase")
        page.errors.clear()  # the browser logs the refusal
        page.get_by_label("La sua frase").fill("una frase così")
        click(page, "Ripristina")
        expect(page.get_by_role("button", name="Torna a questo")).to_be_visible()
        check(page, "safe")
        page.goto(patient)
        expect(page.get_by_text("esclusa")).to_be_visible()
        assert requests.get(page.url).status_code == 403

    with zipfile.ZipFile(io.BytesIO(Path(export.value.path()).read_bytes())) as archive:
        archive.extractall(tmp_path / "export")
    table = (tmp_path / "export/attempts.csv").read_text(encoding="utf-8-sig")
    assert (len(table.splitlines()), "errore fonologico" in table, "pipì" in table) == (6, True, False)
    assert "Marta" in pylangacq.read_chat(str(tmp_path / "export/visit-1.cha")).words()
    assert "Figura mostrata: tartaruga" in (tmp_path / "export/visit-2.cha").read_text(encoding="utf-8")


def test_pasted_prose_is_split_into_units():
    title, units = split_into_units(PROSE, language("it"))
    assert (title, units[1:3]) == ("La gita", ["In stazione compra un panino", "e perde il biglietto."])


@pytest.mark.parametrize(
    ("asked", "page"), [("apri lo studio", "Pazienti"), ("vorrei fare gli esercizi della logopedista", "Compiti")]
)
def test_a_bare_start_offers_the_studio_and_homework(asked, page):
    with running("play", "--text", "--mute") as program:
        program.until("say", "apri lo studio")
        program.type(asked)
        assert f"<title>{page}" in requests.get(program.until("web")["url"]).text


@pytest.mark.parametrize(("output", "cause"), [(".", "è una cartella"), ("r.pdf", "è una pagina web")])
def test_a_report_under_a_wrong_name(home, tmp_path, monkeypatch, output, cause):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED / "1", home)
    assert cause in run("patients", "report", "Girasole", output, status=1).stderr


def test_an_old_delayed_recall_is_named_and_asked_about():
    run("patients", "add", "Girasole")
    run("exercise", "retell", "Girasole", "--story", "1a", "--delay", 0, "--text", "--mute", lines=["Marta passeggia"])
    with open_records() as records, records._db as db:
        db.execute("UPDATE attempts SET heard = json_set(heard, '$.started', '2020-03-02T10:00:00+01:00')")
    shown = run("exercise", "delayed", "Girasole", "--text", "--mute", lines=["no", "Marta passeggia"]).stdout
    assert ("«Il cappello di Marta», letta il 02/03/2020" in shown, "Raccontami" in shown) == (True, False)


def test_a_story_file_that_may_be_prose_is_shown_first(tmp_path):
    run("patients", "add", "Girasole")
    (story := tmp_path / "gita.txt").write_text(PROSE, encoding="utf-8")
    done = run("exercise", "retell", "Girasole", "--story", story, "--text", "--mute", lines=["no"], status=1)
    assert ("1. La gita" in done.stdout, "Dividi «gita» in unità" in done.stderr) == (True, True)


def test_a_vague_name_is_an_answer_and_a_plea_is_a_cue():
    run("patients", "add", "Girasole")
    run("exercise", "naming", "Girasole", "--text", "--mute", lines=["un animale", "non mi viene la parola", "un coso"])
    with open_records() as records:
        attempts = records.attempts(records.patient("Girasole"))
    assert [(one.segments[0].text, len(one.heard.cues)) for one in attempts] == [("un animale", 0), ("un coso", 1)]


@pytest.mark.slow
def test_quitting_in_mid_attempt_keeps_the_words_and_raises_no_alarm(chromium):
    with running("studio", "--mute") as studio:
        page = open_page(chromium, studio.until("web")["url"], LAPTOP)
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_label("Nuovo paziente").fill("Sole")
        click(page, "Aggiungi")
        set_up_visit(page, "Racconto", story="Il cappello di Marta (livello 1, 6 unità)")
        click(page, "Ho letto")
        answer(page, "Marta passeggia sulla spiaggia")
        click(page, "Esci")
        assert studio.process.wait(20) == 0
        for _ in range(2):  # the second is asked once the first has been shown
            page.wait_for_event("requestfailed", lambda request: "/visit/state" in request.url)
        assert (page.is_visible("#farewell"), page.is_visible("#problem")) == (True, False)
    with running("studio", "--mute") as studio:
        page = open_page(chromium, studio.until("web")["url"], LAPTOP)
        click(page, "Sole", "link")
        expect(page.locator("main")).to_contain_text("1/6")
