"""Games, matches and the time rule."""

from hypothesis import given
from hypothesis import strategies as st

from scoring.rules import OPTIONS, PRESETS, GameRuling, Placed, read_entry, replay, score_sheet
from tests.event import SWEEP, hand

A, B, TIME = SWEEP["a"], SWEEP["b"], {"time": True}


def play(*entries, preset="nspa", **rules):
    return score_sheet({"preset": preset, "rules": rules, "entries": list(entries)})


def games(sheet):
    return [(game["a"], game["b"], game["winner"]) for game in sheet.as_dict()["games"]]


def adjust(side, points):
    return {"adjust": {"side": side, "points": points}, "reason": "late"}


def stored(*entries):
    """Each is (game, entry)."""
    rules = PRESETS["nspa"]
    return replay(rules, [Placed(read_entry(rules, entry), game) for game, entry in entries])


def test_there_is_no_third_game_at_two_to_none():
    sheet = play(A, A, A, A, B)
    assert (sheet.winner, sheet.next, len(sheet.games)) == ("a", None, 2)
    assert (sheet.error["entry"], sheet.error["code"]) == (5, "match_over")


def test_level_totals_past_the_target_play_on():
    assert games(play(hand(6, 7, 6), hand(7, 6, 7), target=130)) == [(130, 130, None)]
    assert games(play(hand(6, 7, 6), hand(7, 6, 7), hand(7, 6, 7), target=130)) == [(200, 190, "a")]


def test_sets_are_judged_before_the_target():
    assert games(play(A, hand(4, 4, 3), target=150, sets_to_lose=1)) == [(200, -40, "a"), (-40, 46, "b")]
    assert games(play(hand(7, 8, 6), sets_to_lose=1)) == [(-70, -80, "a")]
    assert games(play(hand(8, 8, 6), sets_to_lose=1)) == [(-80, -80, None)]


def test_an_adjustment_ends_no_game_and_between_games_joins_the_next():
    assert games(play(A, adjust("a", 150))) == [(350, -40, None)]
    assert games(play(A, A, adjust("b", -30))) == [(400, -80, "a"), (0, -30, None)]


def test_at_time_the_leader_takes_the_game_and_each_later_game_is_one_hand():
    sheet = play(hand(7, 6, 7), TIME, hand(6, 7, 6), hand(8, 8, 6), TIME, hand(7, 6, 7))
    assert games(sheet) == [(70, 60, "a"), (60, 70, "b"), (-10, -20, "a")]
    assert sheet.winner == "a"


def test_time_does_not_give_away_a_game_with_no_hand():
    assert games(play(adjust("a", 30), TIME)) == [(30, 0, None)]


def test_bags_start_again_in_each_game():
    sheet = play(hand(4, 1, 13), hand(4, 1, 5), preset="classic", target=50, games_to_win=2)
    assert games(sheet) == [(-10, 7, None)]  # the tenth bag
    sheet = play(hand(5, 1, 13), hand(4, 1, 8), preset="classic", target=50, games_to_win=2)
    assert games(sheet) == [(58, -10, "a"), (44, 14, None)]


def test_the_deal_passes_clockwise_and_a_redeal_keeps_it():
    sheet = play(A, {"redeal": "misdeal"}, A, {**B, "dealer": "b2"})
    assert [line.dealer for line in sheet.lines] == ["a1", None, "b1", "b2"]
    assert sheet.dealer == "a1"


def test_a_sheet_holds_five_hundred_entries():
    error = play(*[{"redeal": "misdeal"}] * 501).error
    assert (error["entry"], error["code"]) == (501, "too_many_entries")


def test_hands_after_a_games_end_stay_but_do_not_count():
    sheet = stored((1, A), (1, A), (1, B), (2, B))
    assert [line.counted for line in sheet.lines] == [True, True, False, True]
    assert (games(sheet), sheet.next) == ([(400, -80, "a"), (-40, 200, None)], (2, 2))


def test_a_game_left_short_resumes_and_later_games_wait():
    sheet = stored((1, A), (2, B), (2, B))
    assert (games(sheet), sheet.next, sheet.left_short) == ([(200, -40, None)], (1, 2), True)
    sheet = stored((1, A), (1, GameRuling("a").as_dict()), (2, B), (2, B))
    assert (games(sheet), sheet.next) == ([(200, -40, "a"), (-80, 400, "b")], (3, 1))


@st.composite
def hands(draw):
    reneges = draw(
        st.lists(st.fixed_dictionaries({"by": st.sampled_from("ab"), "book": st.integers(1, 13)}), max_size=2)
    )
    return hand(draw(st.integers(4, 13)), draw(st.integers(4, 13)), draw(st.integers(0, 13)), reneges=reneges)


entries = st.lists(
    st.one_of(
        hands(),
        hands(),
        hands(),
        st.builds(adjust, st.sampled_from("ab"), st.integers(-99, 99)),
        st.just(TIME),
    ),
    max_size=40,
)
presets = st.sampled_from(list(PRESETS))


def mirrored(value):
    other = {"a": "b", "b": "a"}
    if isinstance(value, dict):
        return {other.get(key, key): mirrored(inner) for key, inner in value.items()}
    return [mirrored(inner) for inner in value] if isinstance(value, list) else other.get(value, value)


@given(entries, presets)
def test_the_rules_favour_neither_side(written, preset):
    assert play(*mirrored(written), preset=preset).as_dict() == mirrored(
        play(*written, preset=preset).as_dict()
    )


@given(entries, presets)
def test_totals_add_up_and_a_replay_of_the_accepted_entries_agrees(written, preset):
    sheet = play(*written, preset=preset)
    for game in sheet.games:
        adjusted = sum(line.entry.points for line in game.lines if getattr(line.entry, "side", "") == "a")
        assert game.totals.a == adjusted + sum(scores.a.points for scores in game.scores)
        assert all(scores.a.held + scores.b.held == 13 for scores in game.scores)
    assert all(game.winner for game in sheet.games[:-1])
    assert max(sheet.games_won.a, sheet.games_won.b) <= sheet.rules.games_to_win
    again = replay(sheet.rules, [Placed(line.entry, line.game, line.key) for line in sheet.lines])
    assert again.games == sheet.games


words = st.sampled_from(
    [
        "a",
        "b",
        "a1",
        "bids",
        "books",
        "by",
        "book",
        "reneges",
        "blind",
        "adjust",
        "side",
        "time",
        "redeal",
        "totals",
        *OPTIONS,
    ]
)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
)


@given(junk, junk, junk)
def test_any_json_is_scored_or_refused_with_a_message(rules, entry, bids):
    for raw in (
        {"rules": rules, "entries": [A]},
        {"entries": [entry]},
        {"entries": [{**A, "bids": bids}]},
        entry,
    ):
        sheet = score_sheet(raw)
        assert sheet.lines or sheet.error["message"]
