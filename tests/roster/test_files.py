"""Encodings, workbooks, files that can't be read, and the command."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tenbook.cli import main
from tournaments.limits import UPLOAD_BYTES
from tournaments.roster import Kind, read_roster
from tournaments.roster.grid import MAX_ROWS
from tournaments.roster.workbook import UNPACKED_BYTES

TEXT = "Team,Player 1,Player 2\nAsse,Jürgen Maß,José Muñoz\n"
HEAD = ["Team", "Player 1", "Player 2"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ending_make_no_difference(encoding, ending):
    (team,) = read_roster(TEXT.replace("\n", ending).encode(encoding)).teams
    assert [player.name for player in team.players] == ["Jürgen Maß", "José Muñoz"]


def test_a_stray_quotation_mark_does_not_swallow_later_rows():
    reading = read_roster('Team,P1,P2\n"Aces,Ann Lee,Bo Diaz\n"Kings, Inc.",Cy Ford,Di Wong')
    assert [team.name for team in reading.teams] == ['"Aces', "Kings, Inc."]


def test_numbers_in_a_workbook_read_as_they_show():
    data = workbook(Teams=[["Seed", *HEAD, "Phone"], [2.0, 1984, "Ann Lee", "Bo Diaz", 5550100101]])
    (team,) = read_roster(data).teams
    assert (team.seed, team.name, team.players[0].phone) == (2, "1984", "5550100101")


def test_the_sheet_with_the_teams_is_found():
    teams = [HEAD, ["Aces", "Ann Lee", "Bo Diaz"]]
    reading = read_roster(workbook(Notes=[["Doors at six"]], Hidden=teams, Blank=[], Entries=teams))
    assert (reading.sheet, reading.sheets, reading.problems) == ("Entries", ("Notes", "Entries"), ())


def test_two_sheets_of_teams_ask_which():
    data = workbook(Old=[HEAD, ["Aces", "Ann Lee", "Bo Diaz"]], New=[HEAD, ["Kings", "Cy Ford", "Di Wong"]])
    assert [problem.kind for problem in read_roster(data).problems] == [Kind.SHEET]
    reading = read_roster(data, sheet="New")
    assert ([team.name for team in reading.teams], reading.problems) == (["Kings"], ())


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7\n", "PDF. Copy the names"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .xlsx"),
        (b"\x89PNG\r\n", "picture"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (bytes(range(256)), "not a spreadsheet"),
        (b"a" * (UPLOAD_BYTES + 1), "larger than 5 MB"),
        (b"a\n" * (MAX_ROWS + 1), "more than 20,000 rows"),
        (b"a," * 200_000, "columns"),
        (zipped("content.xml", ""), "not an .xlsx"),
        (zipped("xl/workbook.xml", "<"), "damaged"),
        (zipped("xl/workbook.xml", " " * (UNPACKED_BYTES + 1)), "unpacks to more than 20 MB"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_what_to_do(data, advice):
    (problem,) = read_roster(data).problems
    assert problem.kind is Kind.UNREADABLE
    assert advice in problem.message


def command(tmp_path, capsys, text, *options):
    path = tmp_path / "teams.csv"
    path.write_text(text, encoding="utf-8")
    return main(["roster", str(path), *options]), capsys.readouterr().out


def test_the_command_prints_json(tmp_path, capsys):
    text = "Seed,P1,P2,Status\n3,Ann Lee,Bo Diaz,\n,Cy Ford,,\n,Di Wong,,Refunded"
    status, out = command(tmp_path, capsys, text, "--json")
    assert status == 0
    assert json.loads(out) == {
        "teams": [{"name": "Ann Lee & Bo Diaz", "players": ["Ann Lee", "Bo Diaz"], "seed": 3}],
        "unpaired": ["Cy Ford"],
        "skipped": [{"row": 4, "why": "“Di Wong” is marked refunded."}],
        "problems": [],
    }


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_the_command_exits_1_on_a_problem_and_prints_no_contacts(tmp_path, capsys, options):
    text = "Seed,Team,P1,Email,P2\n555-0101,Aces,Ann Lee,ann@example.com,Bo Diaz (555-0102)"
    status, out = command(tmp_path, capsys, text, *options)
    assert status == 1
    assert "Bo Diaz" in out
    assert "555" not in out
    assert "@" not in out


def test_the_command_takes_answers_and_prints_a_table(tmp_path, capsys):
    answers = ["--header-row", "1", "--columns", "player_1,,player_2", "--namesake", "Ann"]
    status, out = command(tmp_path, capsys, "x,y,z\nAnn,Red,Ann", *answers)
    assert status == 0
    assert "  Row  Seed  Team       Player 1  Player 2\n  2          Ann & Ann  Ann       Ann" in out


@pytest.mark.parametrize(("option", "message"), [("--sheet", "no sheet “9”"), ("--header-row", "no row 9")])
def test_the_command_refuses_an_answer_that_fits_nothing(tmp_path, capsys, option, message):
    status, out = command(tmp_path, capsys, TEXT, option, "9")
    assert status == 1
    assert message in out


def test_the_command_reports_a_missing_file(tmp_path, capsys):
    assert main(["roster", str(tmp_path / "none.csv"), "--json"]) == 1
    assert "Can't read" in json.loads(capsys.readouterr().out)["problems"][0]["message"]


def test_the_command_reads_standard_input_without_django():
    words = [sys.executable, "-X", "importtime", "-m", "tenbook", "roster", "-", "--json"]
    done = subprocess.run(words, input=TEXT.encode(), capture_output=True, cwd=Path(__file__).parents[2])
    assert json.loads(done.stdout)["teams"][0]["name"] == "Asse"
    assert b"django" not in done.stderr
