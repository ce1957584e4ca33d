"""`tenbook score`."""

import json

import pytest

from tenbook.cli import main
from tests.event import hand

SHEET = {"note": "ignored", "entries": [hand(6, 7, 5, reneges=[{"by": "b", "book": 7}]), {"time": True}]}
RESULT = {
    "games": [{"a": 62, "b": -70, "winner": "a", "hands": [{"a": 62, "b": -70}]}],
    "winner": None,
    "error": None,
}


@pytest.fixture
def score(tmp_path, capsys):
    def run(text, *flags, encoding="utf-8"):
        (tmp_path / "sheets").write_text(text, encoding)
        return main(["score", str(tmp_path / "sheets"), *flags]), capsys.readouterr().out

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_sheet_may_be_laid_out_over_many_lines(score, encoding):
    code, out = score(json.dumps(SHEET, indent=2), "--json", encoding=encoding)
    assert (code, json.loads(out)) == (0, RESULT)


def test_each_line_gets_its_own_result_and_a_bad_one_fails_the_run(score):
    code, out = score(f"{{broken\n\n{json.dumps(SHEET)}\n[]\n", "--json")
    first, second, third = map(json.loads, out.splitlines())
    assert (code, second) == (1, RESULT)
    assert [(result["error"]["entry"], result["error"]["code"]) for result in (first, third)] == [
        (0, "invalid")
    ] * 2


@pytest.mark.parametrize("text", ["", json.dumps(SHEET, indent=2)[:-5]])
def test_an_empty_or_cut_off_file_is_one_invalid_sheet(score, text):
    code, out = score(text, "--json")
    assert (code, json.loads(out)["error"]["code"]) == (1, "invalid")


def test_without_json_it_prints_a_scoresheet(score):
    code, out = score(json.dumps(SHEET))
    assert code == 0
    assert "B reneged in book 7." in out
    assert "Won by A at time: A 62, B -70." in out


def test_a_missing_file_gets_a_sentence(tmp_path):
    with pytest.raises(SystemExit, match="Cannot read"):
        main(["score", str(tmp_path / "nothing")])
