"""Each layout, and the headings that people write. Every file here holds Ann and Bo, then Cy and Di."""

import pytest

from tournaments.roster import Role, read_roster

PAIRS = [("Ann Lee", "Bo Diaz"), ("Cy Ford", "Di Wong")]
NAMED = [("Aces", *PAIRS[0]), ("Kings", *PAIRS[1])]
UNNAMED = [(f"{a} & {b}", a, b) for a, b in PAIRS]


def teams(text):
    reading = read_roster(text)
    assert reading.problems == ()
    return [(team.name, *(player.name for player in team.players)) for team in reading.teams]


@pytest.mark.parametrize(
    "headings",
    [
        "Team,Player 1,Player 2",
        "team_name,player1_name,player2_name",
        "TeamName,PlayerOne,PlayerTwo",
        "TEAMNAME,PLAYERONE,PLAYERTWO",
        "Team,P1,P2",
        "Team,PlayerA,PlayerB",
        "Squad,Player A,Player B",
        "Team,Player #1,Player #2",
        "Team,First Player,Second Player",
        "Team,1st player,2nd player",
        "Team,Partner 1,Partner 2",
        "Team,Teammate 1,Teammate 2",
        "Team,Team Member 1,Team Member 2",
        "Team,Name 1,Name 2",
        "Team,Name,Name",
        "Team,Name,Name 2",
        "Team,Player,Player",
        "Team,Partner,Partner",
        "Team,Captain,Teammate",
        "Team,Captain,Player",
        "Team,Captain,Team Member",
        "Team,Captain,Player 2",
        "Team,Team Captain,Co-Captain",
        "Team Name *,Captain's Name *,Partner’s Name *",
        "Team,Player 1 (Captain),Player 2 (Partner)",
        "Team,Name (Player 1),Name (Player 2)",
        "Team,Name of player 1,Name of player 2",
        "Team,Registrant,Partners Name",
        "Team,Full Name (First and Last),Partner First & Last Name",
        "Team,Attendee,Playing with",
        "Team,Name,Guest name",
        "Team,Name,Spades Partner",
        "Team,Name,Preferred partner",
        "Team,Player,Partner/Teammate",
        "Team,Ticket holder,Name of your partner for the tournament",
        "Team,Your name,Your partner's name as it should appear on the bracket",
        "Team,Your name,Partner name (must be 21 or older)",
        "Team,Your name,Partner name - must be 21 or older",
        "What is your team's name?,What is your name?,Who is your partner?",
        "What do you want to call your team?,Your full name,Who will you be playing with?",
        "Team name (optional),Your name,Partner's name (leave blank if you need one)",
        "Name of Team,Name,Do you have a partner? If so who?",
        "1. Team name,2. Your name,3. Partner's name",
        "Q1: Team name,Q2: Your name,Q3: Partner's name",
        "Name,Player 1,Player 2",
        ",Player 1,Player 2",
        "Equipo,Jugador 1,Jugador 2",
    ],
)
def test_a_row_is_a_team_under_these_headings(headings):
    assert teams(f"{headings}\nAces,Ann Lee,Bo Diaz\nKings,Cy Ford,Di Wong") == NAMED


@pytest.mark.parametrize(
    "headings",
    [
        "Team,Player 1 First Name,Player 1 Last Name,Player 2 First Name,Player 2 Last Name",
        "Team,First Name,Last Name,Partner First Name,Partner Last Name",
        "Team,Your First Name,Last Name,Partner's First Name,Last Name",
        "Team,First,Last,First,Last",
        "Team,First Name,Last Name,First Name.1,Last Name.1",
        "Team,First Name 1,Last Name 1,First Name 2,Last Name 2",
        "Team,P1 First,P1 Last,P2 First,P2 Last",
        "Team,Name (First),Name (Last),Partner (First),Partner (Last)",
        "Team,Captain - First Name,Captain - Last Name,Teammate - First Name,Teammate - Last Name",
        "Team,Name,Surname,Partner name,Partner surname",
        "Team,Player 1,,Player 2,\n,First,Last,First,Last",
    ],
)
def test_first_and_last_names_are_joined(headings):
    assert teams(f"{headings}\nAces,Ann,Lee,Bo,Diaz\nKings,Cy,Ford,Di,Wong") == NAMED


@pytest.mark.parametrize(
    "text",
    [
        "Team,Player\nAces,Ann Lee\nKings,Cy Ford\nACES,Bo Diaz\nKings,Di Wong",
        "Team,Player\nAces,Ann Lee\n,Bo Diaz\nKings,Cy Ford\n,Di Wong",
        "Team,Player\nAces,\n,Ann Lee\n,Bo Diaz\nKings,\n,Cy Ford\n,Di Wong",
        "Team,Players\nAces,Ann Lee\nAces,Bo Diaz\nKings,Cy Ford\nKings,Di Wong",
        "Team #,Team Name,Name\n1,Aces,Ann Lee\n1,,Bo Diaz\n2,,Cy Ford\n2,Kings,Di Wong",
        "Order #,Name,Team\n7,Ann Lee,Aces\n8,Cy Ford,\n7,Bo Diaz,\n8,Di Wong,Kings",
        "Order #,Name,Team\n7,Ann Lee,Aces\n7,Bo Diaz,Aces\n7,Cy Ford,Kings\n7,Di Wong,Kings",
        "Team,Name,Partner\nAces,Ann Lee,Bo Diaz\n,Cy Ford,Di Wong\nAces,Bo Diaz,ann lee\nKings,Di Wong,",
        "Team,Players\nAces,Ann Lee & Bo Diaz\nKings,Cy Ford and Di Wong",
        'Team,Team members\nAces,"Ann Lee, Bo Diaz"\nKings,"Cy Ford\nDi Wong"',
        "Team,Names of both players\nAces,Ann Lee/Bo Diaz\nKings,Cy Ford + Di Wong",
        "Team,Player Name(s)\nAces,Ann Lee & Bo Diaz\nKings,Cy Ford & Di Wong",
        'Team,Player Name(s)\nAces,"Ann Lee, Bo Diaz"\nKings,"Cy Ford, Di Wong"',
        "Team,Captain,Players\nAces,Ann Lee,Ann Lee & Bo Diaz\nKings,Cy Ford,Cy Ford & Di Wong",
        "Team,Roster\nAces,Ann Lee & Bo Diaz\nKings,Cy Ford & Di Wong",
        "Team,Captain,Teammates\nAces,Ann Lee,Bo Diaz\nKings,Cy Ford,Di Wong",
        "Your name,Team,Player 1,Player 2\nZed Ash,Aces,Ann Lee,Bo Diaz\nCy Ford,Kings,Cy Ford,Di Wong",
        "Name,Team,Your name,Partner\n,Aces,Ann Lee,Bo Diaz\n,Kings,Cy Ford,Di Wong",
        "Aces,Ann Lee,Bo Diaz\nKings,Cy Ford,Di Wong",
        "Ann Lee,Bo Diaz,Aces\nCy Ford,Di Wong,Kings",
        "Winter Open\n\n1,Aces,Ann Lee,555-0101,Bo Diaz,yes\n2,Kings,Cy Ford,555-0102,Di Wong,no",
        "Aces,Ann Lee\nAces,Bo Diaz\nKings,Cy Ford\nKings,Di Wong",
        "Aces,Ann,Lee,Bo,Diaz\nKings,Cy,Ford,Di,Wong",
        "Aces, Ann Lee & Bo Diaz\nKings, Cy Ford & Di Wong",
        "Aces: Ann Lee & Bo Diaz\nKings: Cy Ford, Di Wong",
        "Aces: Ann Lee, Bo Diaz\nKings: Cy Ford, Di Wong",
        "Teams so far:\n1. Aces - Ann Lee and Bo Diaz\n2) Kings – Cy Ford / Di Wong",
        "• Aces (Ann Lee & Bo Diaz)\n• Cy Ford & Di Wong (Kings)",
        "Aces:\nAnn Lee\nBo Diaz\n\nKings:\nCy Ford\nDi Wong",
        "Aces:\nAnn Lee & Bo Diaz\n\nKings:\nCy Ford & Di Wong",
        "| Team | Player 1 | Player 2 |\n|---|---|---|\n|Aces|Ann Lee|Bo Diaz|\n|Kings|Cy Ford|Di Wong|",
        "Team     Player 1    Player 2\nAces     Ann Lee     Bo Diaz\nKings    Cy Ford     Di Wong",
        "sep=;\nTeam;Player 1;Player 2\nAces;Ann Lee;Bo Diaz\nKings;Cy Ford;Di Wong",
        "Event:,Open\nPlayers\nTeam,P1,P2\nAces,Ann Lee,Bo Diaz\nTeam,P1,P2\nKings,Cy Ford,Di Wong",
        "Team,P1,P2\nAces,Ann Lee,Bo Diaz\nKings,Cy Ford,Di Wong\nTotal,2,\n",
    ],
)
def test_these_layouts_give_two_named_teams(text):
    assert teams(text) == NAMED
    assert read_roster(text).unpaired == ()


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee & Bo Diaz\nCy Ford AND Di Wong",
        "Ann Lee&Bo Diaz\nCy Ford+Di Wong",
        "Ann Lee w/ Bo Diaz\nCy Ford with Di Wong",
        "Ann Lee, Bo Diaz\nCy Ford, Di Wong",
        "Ann Lee - Bo Diaz\nCy Ford, Di Wong",
        "Ann Lee\tBo Diaz\nCy Ford\tDi Wong",
        "- Ann Lee & Bo Diaz (paid)\n* Cy Ford & Di Wong (she/her)",
        "1.Ann Lee & Bo Diaz\n#2 Cy Ford & Di Wong\n3.\n4.",
        "1 Ann Lee & Bo Diaz\n2 - Cy Ford & Di Wong",
        "Team: Ann Lee & Bo Diaz\nTeam: Cy Ford & Di Wong",
        "Spades & Chill Tournament\nAnn Lee & Bo Diaz\nCy Ford & Di Wong",
        "Saturday, January 9\nAnn Lee & Bo Diaz\nCy Ford & Di Wong",
        "[1/9/27, 6:02 PM] Zed: Ann Lee & Bo Diaz\n1/9/27, 6:03 PM - Yul: Cy Ford & Di Wong",
        "```\n**Ann Lee** & Bo Diaz\nCy Ford\tDi Wong\n```",
        "Paid:\nAnn Lee & Bo Diaz\nUnpaid:\nCy Ford & Di Wong",
        "Group,P1,P2\nNorth,Ann Lee,Bo Diaz\nNorth,Cy Ford,Di Wong",
        "Teams\nAnn Lee & Bo Diaz\nCy Ford & Di Wong",
        "Team,Paid\nAnn Lee & Bo Diaz,yes\nCy Ford & Di Wong,no",
        "Ann Lee & Bo Diaz,555-0101\nCy Ford & Di Wong,555-0102",
        "Ann Lee (555-0101) & Bo Diaz <bo+cards@example.com>\nCy Ford & Di Wong - +1 555 010 0102",
        "Team No.,Name\n1,Ann Lee\n2,Cy Ford\n1,Bo Diaz\n2,Di Wong",
        "Pair #,Name\n1,Ann Lee\n,Bo Diaz\n2,Cy Ford\n,Di Wong",
        "1,Ann Lee\n1,Bo Diaz\n2,Cy Ford\n2,Di Wong",
        "Order ID,Attendee\nA7,Ann Lee\nA7,Bo Diaz\nB2,Cy Ford\nB2,Di Wong",
        "Team,Player 1,Player 2\nN/A,Ann Lee,Bo Diaz\nTBD,Cy Ford,Di Wong",
        "Name,Do you have a partner?,Partner\nAnn Lee,Yes,Bo Diaz\nCy Ford,Yes I do,Di Wong",
        "Partner,Name\nBo Diaz,Ann Lee\nDi Wong,Cy Ford",
    ],
)
def test_these_layouts_give_two_teams_named_after_their_players(text):
    assert teams(text) == UNNAMED
    assert read_roster(text).unpaired == ()


@pytest.mark.parametrize(
    "heading",
    [
        "Buyer Name",
        "Buyer first name",
        "Purchaser",
        "Billing Name",
        "Event Name",
        "Ticket Name",
        "Emergency Contact Name",
        "Player 2 Phone",
        "Partner's Email",
        "Player 2 Shirt Size",
        "Partner City",
        "Name on card",
        "Venmo name",
        "Club name",
        "Timestamp",
        "Who referred you?",
        "Substitute player",
    ],
)
def test_other_columns_are_never_taken_for_players(heading):
    assert teams(f"{heading},Name,Partner\nZed Ash,Ann Lee,Bo Diaz\nYul Birch,Cy Ford,Di Wong") == UNNAMED
    alone = read_roster(f"Name,{heading}\nAnn Lee,Zed Ash\nCy Ford,Yul Birch")
    assert ([person.name for person in alone.unpaired], alone.problems) == (["Ann Lee", "Cy Ford"], ())


@pytest.mark.parametrize(
    "team",
    [
        ("The Players", "Gary Player", "Sandy Anderson"),
        ("Team 1", "Harold Finch, Jr.", "Dwayne O'Neal"),
        ("A Team", "Lee, Ann", "Mary-Jo Van der Berg"),
        ("Cut & Run", "Na Li", "Hope Solo"),
        ("No Refunds", "Minh Trần", "李明"),
        ("Total Chaos", "J. R. Page", "May Long"),
        ("4 Aces", 'Ed "Deuce" Shaw', "Robert (Bob) Hall"),
        ("=1+1", "Ann Lee", "Bo Diaz"),
    ],
)
@pytest.mark.parametrize("headings", ["Team\tPlayer 1\tPlayer 2\n", ""])
def test_names_that_look_like_something_else_are_kept(team, headings):
    assert teams(headings + "\t".join(team) + "\nKings\tCy Ford\tDi Wong") == [team, NAMED[1]]


def test_commas_in_a_pasted_list_can_belong_to_names():
    text = "Got Books, Will Travel: Harold Finch, Jr. & Odessa Finch\nLee, Ann & Diaz, Bo"
    assert teams(text) == [
        ("Got Books, Will Travel", "Harold Finch, Jr.", "Odessa Finch"),
        ("Lee, Ann & Diaz, Bo", "Lee, Ann", "Diaz, Bo"),
    ]


@pytest.mark.parametrize(
    "line", ["Ace of Spades: Ann Lee, Bo Diaz", "Ann List & Bo Night", "Ann Lee & Bo Diaz 555-2027"]
)
def test_a_first_team_is_not_taken_for_a_title(line):
    assert len(teams(f"{line}\nKings: Cy Ford & Di Wong")) == 2


def test_a_team_name_may_hold_a_joining_word():
    assert teams("Cut & Run: Ann Lee & Bo Diaz\nAce of Spades - Cy Ford and Di Wong") == [
        ("Cut & Run", *PAIRS[0]),
        ("Ace of Spades", *PAIRS[1]),
    ]


@pytest.mark.parametrize(
    "partner", ["", "TBD", "n/a", "-", "?", "None", "Need a partner", "I don't have one"]
)
def test_a_player_whose_partner_is_a_placeholder_is_unpaired(partner):
    reading = read_roster(f"Name,Email,Partner\nEd Shaw,ed@example.com,{partner}")
    assert [(p.name, p.email, p.row) for p in reading.unpaired] == [("Ed Shaw", "ed@example.com", 2)]
    assert reading.teams == reading.problems == ()


def test_a_pasted_list_can_hold_lone_players():
    reading = read_roster(
        "Ed Shaw\nAnn Lee & Bo Diaz\nFay Orr (needs a partner)\nGus Poe & TBD\nHal\nIda Ray"
    )
    assert [person.name for person in reading.unpaired] == ["Ed Shaw", "Fay Orr", "Gus Poe", "Hal", "Ida Ray"]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Email,Phone,Player 2,Email,Phone\nAnn Lee,a@x.org,555-0101,Bo Diaz,b@x.org,555-0102",
        "Email Address,Partner email,Name,Partner,Cell,Partner's cell,Buyer email\n"
        "a@x.org,b@x.org,Ann Lee,Bo Diaz,555-0101,555-0102,z@x.org",
        "Name,E-mail,Mobile,Partner\nAnn Lee,a@x.org,555-0101,Bo Diaz\nBo Diaz,b@x.org,555-0102,Ann Lee",
        "Team,Name,Email,Phone\nAces,Ann Lee,a@x.org,555-0101\nAces,Bo Diaz,b@x.org,555-0102",
        "Ann Lee,a@x.org,555-0101,Bo Diaz,b@x.org,555-0102",
        "Ann Lee a@x.org 555-0101 & Bo Diaz (b@x.org, 555-0102)",
    ],
)
def test_each_player_keeps_their_own_contacts(text):
    (team,) = read_roster(text).teams
    assert [(p.name, p.email, p.phone) for p in team.players] == [
        ("Ann Lee", "a@x.org", "555-0101"),
        ("Bo Diaz", "b@x.org", "555-0102"),
    ]


def test_a_reading_shows_its_grid_and_where_each_team_came_from():
    reading = read_roster("Winter Open\n\nSeed,Team,Name\n#2,Aces,Ann Lee\n,Aces,Bo Diaz\n")
    assert reading.header_row == 3
    assert reading.grid[:3] == (("Winter Open", "", ""), ("", "", ""), ("Seed", "Team", "Name"))
    assert reading.roles == (Role.SEED, Role.TEAM, Role.PLAYER_1)
    (team,) = reading.teams
    assert (team.rows, team.name_given, team.seed) == ((4, 5), True, 2)


def test_rank_is_the_seed_only_where_no_column_says_seed():
    assert read_roster("Rank,P1,P2\n5,Ann Lee,Bo Diaz").teams[0].seed == 5
    assert read_roster("Rank,Seed,P1,P2\n5,2,Ann Lee,Bo Diaz").teams[0].seed == 2


def test_every_role_has_a_label_of_its_own():
    assert len({role.label for role in Role}) == len(Role)


def test_seeds_in_scientific_format_and_a_terminals_colour_codes_make_no_difference():
    text = "Seed,Team,P1,P2\n1E+00,\x1b[32mAces\x1b[0m,Ann Lee,Bo Diaz\n1.20E+01,Kings,Cy Ford,Di Wong"
    assert teams(text.encode()) == NAMED
    assert [team.seed for team in read_roster(text.encode()).teams] == [1, 12]
