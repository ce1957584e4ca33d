"""Problems, skipped rows, and the organizer's answers."""

import pytest

from tournaments.roster import Kind, Role, read_roster

HEAD = "Team,Player 1,Player 2\n"


def problems(text, **answers):
    return [(problem.kind, problem.row) for problem in read_roster(text, **answers).problems]


def names(reading):
    return [team.name for team in reading.teams]


@pytest.mark.parametrize(
    ("text", "kind", "row"),
    [
        (HEAD + "Aces,Ann Lee,Bo Diaz\n\nKings,ANN  LEE,Di Wong", Kind.PLAYER_TWICE, 4),
        (HEAD + "Aces,Ann Lee,Ann Lee", Kind.PLAYER_TWICE, 2),
        (HEAD + "Aces,Ann Lee,Bo Diaz\nKings,Bo Diaz,", Kind.PLAYER_TWICE, 3),
        ("Name,Partner\nAnn Lee,Bo Diaz\nBo Diaz,Cy Ford", Kind.PLAYER_TWICE, 3),
        ("Team,Name\nAces,Ann Lee\nAces,Bo Diaz\nAces,Cy Ford", Kind.TEAM_SIZE, 4),
        ("Team,Name\nAces,Ann Lee\n,Bo Diaz\n,Cy Ford\nKings,Di Wong\n,Ed Shaw", Kind.TEAM_SIZE, 4),
        ("Team,P1,P2,P3\nAces,Ann Lee,Bo Diaz,\nKings,Cy Ford,Di Wong,Ed Shaw", Kind.TEAM_SIZE, 3),
        ("Team,Captain,P1,P2\nAces,Cy Ford,Ann Lee,Bo Diaz", Kind.TEAM_SIZE, 2),
        (HEAD + "Aces,Ann Lee,Bo Diaz & Cy Ford", Kind.TEAM_SIZE, 2),
        (HEAD + "Got Books, Will Travel,Ann Lee,Bo Diaz", Kind.TEAM_SIZE, 2),
        (HEAD + "Aces,,", Kind.TEAM_SIZE, 2),
        ("Ann Lee & Bo Diaz & Cy Ford", Kind.TEAM_SIZE, 1),
        ("Ann Lee, Bo Diaz and Cy Ford\nDi Wong & Ed Shaw", Kind.TEAM_SIZE, 1),
        ("Team,Name\nAces,Ann Lee\nThe Aces.,Bo Diaz", Kind.UNCLEAR_ROW, 3),
        (HEAD + "Aces,Ann Lee,Bo Diaz\naces,Cy Ford,Di Wong", Kind.TEAM_NAME_TWICE, 3),
        (HEAD + "Aces,Ann Lee,Bo Diaz\nAces,Cy Ford,", Kind.TEAM_NAME_TWICE, 3),
        ("Seed,P1,P2\n1,Ann Lee,Bo Diaz\n1.0,Cy Ford,Di Wong", Kind.SEED_TWICE, 3),
        *[
            (f"Seed,P1,P2\n{s},Ann Lee,Bo Diaz", Kind.BAD_SEED, 2)
            for s in ("0", "-1", "1.5", "top", "9" * 30)
        ],
        ("Seed,Team,Name\n1,Aces,Ann Lee\n2,Aces,Bo Diaz", Kind.BAD_SEED, 3),
        (HEAD + "A" * 81 + ",Ann Lee,Bo Diaz", Kind.LONG_NAME, 2),
        (HEAD + "Aces,Ann Lee," + "B" * 81, Kind.LONG_NAME, 2),
        (HEAD + "Aces,Ann Lee,Bo Diaz\nKings,Cy Ford,#REF!", Kind.UNCLEAR_ROW, 3),
        (HEAD + "Aces,Ann Lee,Bo Diaz\nKings,Cy Ford,di@example.com", Kind.UNCLEAR_ROW, 3),
        ("Ann Lee & Bo Diaz\nSee you all there!", Kind.UNCLEAR_ROW, 2),
        ("Name,Email\nAnn Lee,a@x.org\n,b@x.org", Kind.UNCLEAR_ROW, 3),
        ("Order #,Name\n1,Ann Lee\n1,Bo Diaz\n1,Cy Ford\n1,Di Wong", Kind.UNCLEAR_ROW, 2),
        ("Team,Name\nAces,Ann Lee\n,Bo Diaz\nKings,Cy Ford\nQueens,Di Wong", Kind.UNCLEAR_ROW, 3),
        ("P1,P2,Status\nAnn Lee,Bo Diaz,Will cancel dinner to come", Kind.UNCLEAR_ROW, 2),
        ("P1,P2,Status\nAnn Lee,Bo Diaz,Partially refunded", Kind.UNCLEAR_ROW, 2),
        ("Aces,Ann Lee,Bo Diaz\n" + HEAD + "Kings,Cy Ford,Di Wong", Kind.UNCLEAR_ROW, 1),
        ("Name,Partner\nAnn Lee,Bo\nBo Diaz,Ann", Kind.UNCLEAR_ROW, 3),
        ("Ann,Lee\nBo,Diaz", Kind.COLUMNS, 1),
        ("Team,North,South\nAces,Ann Lee,Bo Diaz", Kind.COLUMNS, 1),
        ("Name,Sidekick\nAnn Lee,Bo Diaz", Kind.COLUMNS, 1),
        ("Team,Email\nAces,a@x.org", Kind.COLUMNS, 1),
        ("", Kind.EMPTY, None),
        (HEAD, Kind.EMPTY, None),
    ],
)
def test_a_problem_names_its_kind_and_row(text, kind, row):
    assert problems(text) == [(kind, row)]


def test_a_name_of_eighty_characters_fits():
    assert problems(HEAD + ",".join(letter * 80 for letter in "ABC")) == []


def test_a_tournament_holds_1024_teams():
    rows = [f"Club {n},Ann Lee{n},Bo Diaz{n}\n" for n in range(1025)]
    assert problems(HEAD + "".join(rows[:1024])) == []
    assert problems(HEAD + "".join(rows)) == [(Kind.TOO_MANY_TEAMS, 1026)]


def test_two_people_can_be_confirmed_to_share_a_name():
    text = HEAD + "Aces,Ann Lee,Bo Diaz\nKings,ann lee,Di Wong\n,Ann Lee,"
    (problem,) = read_roster(text).problems
    reading = read_roster(text, namesakes={problem.name})
    assert (names(reading), len(reading.unpaired), reading.problems) == (["Aces", "Kings"], 1, ())


def test_given_roles_settle_an_ambiguous_file():
    assert names(read_roster("Ann,Lee", roles=[Role.PLAYER_1, Role.PLAYER_2])) == ["Ann & Lee"]
    reading = read_roster("Ann,Lee,x", roles=[Role.FIRST_1, Role.LAST_1])
    assert ([person.name for person in reading.unpaired], reading.problems) == (["Ann Lee"], ())
    assert problems("Ann,Lee", roles=[]) == [(Kind.COLUMNS, 1)]


def test_the_header_row_can_be_given():
    text = "Left Hand,Right Hand\nAnn Lee,Bo Diaz"
    roles = [Role.PLAYER_1, Role.PLAYER_2]
    assert names(read_roster(text, header_row=1, roles=roles)) == ["Ann Lee & Bo Diaz"]
    assert names(read_roster("Captain,Partner", header_row=0, roles=roles)) == ["Captain & Partner"]
    assert read_roster(HEAD, header_row=99).header_row == 1


@pytest.mark.parametrize(
    ("heading", "out", "still_in"),
    [
        ("Status", "Cancelled", "Confirmed"),
        ("Attendee Status", "Not Attending", "Attending"),
        ("Payment status", "REFUNDED", "Not refunded"),
        ("Order status", "canceled_by_buyer", "Unpaid"),
        ("Cancelled?", "Yes", "No"),
        ("Refunded", "TRUE", "FALSE"),
        ("RSVP", "No", "Yes"),
        ("Notes", "withdrew", ""),
        ("Notes", "Cancelled - sick", "Running late"),
        ("Ticket Type", "Spectator", "Player"),
    ],
)
def test_a_cancelled_team_that_signs_up_again_is_added_once(heading, out, still_in):
    reading = read_roster(
        f"Team,P1,P2,{heading}\nAces,Ann Lee,Bo Diaz,{out}\nAces,Ann Lee,Cy Ford,{still_in}"
    )
    assert [(team.name, team.rows) for team in reading.teams] == [("Aces", (3,))]
    assert ([skip.row for skip in reading.skipped], reading.problems) == ([2], ())


def test_a_cancellation_is_seen_far_down_a_column_of_notes():
    rows = "".join(f"Ann Lee{n},Bo Diaz{n},hello\n" for n in range(400))
    reading = read_roster(f"P1,P2,Notes\n{rows}Cy Ford,Di Wong,Cancelled")
    assert [skip.row for skip in reading.skipped] == [402]


def test_a_pasted_line_can_be_marked_cancelled():
    reading = read_roster("Ann Lee & Bo Diaz (cancelled)\nCy Ford & Di Wong")
    assert names(reading) == ["Cy Ford & Di Wong"]
    assert [skip.why for skip in reading.skipped] == ["“Ann Lee & Bo Diaz” is marked cancelled."]


def test_a_line_such_as_waitlist_speaks_of_the_lines_below_it():
    reading = read_roster("Ann Lee & Bo Diaz\nWaitlist\nCy Ford & Di Wong\nNeed a partner:\nEd Shaw\nFay Orr")
    assert (names(reading), [skip.row for skip in reading.skipped]) == (["Ann Lee & Bo Diaz"], [3])
    assert [person.name for person in reading.unpaired] == ["Ed Shaw", "Fay Orr"]


def test_the_partner_of_a_refunded_player_is_unpaired():
    reading = read_roster("Team,Name,Status\nAces,Ann Lee,Refunded\nAces,Bo Diaz,Paid")
    assert [person.name for person in reading.unpaired] == ["Bo Diaz"]


def test_a_form_sent_twice_counts_once_and_is_shown():
    reading = read_roster(HEAD + "Aces,Ann Lee,Bo Diaz\nAces,Ann Lee,Bo Diaz")
    assert (names(reading), reading.problems) == (["Aces"], ())
    assert [(skip.row, skip.why) for skip in reading.skipped] == [(3, "It repeats row 2.")]


def test_an_empty_team_cell_means_no_team_where_teams_are_named_on_both_rows():
    reading = read_roster("Team,Name\nAces,Ann Lee\nAces,Bo Diaz\n,Cy Ford\n,Di Wong")
    assert ([person.name for person in reading.unpaired], reading.problems) == (["Cy Ford", "Di Wong"], ())
