from tests.cases import read_cases
from tournaments.bracket import Meeting, Verdict, lay_out, places, resolve


def test_every_reference_bracket_has_its_pairs_and_places():
    for case in read_cases("brackets.jsonl"):
        fixtures, seeds, verdicts = lay_out(case["teams"]), {n: n for n in range(1, case["teams"] + 1)}, {}
        for _ in range(len(case["rounds"]) + 1):
            outcomes = resolve(fixtures, seeds, verdicts, {})
            for key, match in outcomes.items():
                if match.paired:
                    upper_wins = (match.a < match.b) == (case["winner"] == "higher seed")
                    verdicts[Meeting(key, match.a, match.b)] = Verdict("play", "a" if upper_wins else "b")
        pairs = [[m.a, m.b] for m in outcomes.values()]
        assert pairs == [pair for pairs in case["rounds"] for pair in pairs]
        assert places(outcomes) == {int(seed): place for seed, place in case["places"].items()}
