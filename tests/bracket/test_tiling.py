import pytest

from tournaments.bracket import Key, lay_out
from tournaments.bracket.tiling import Join, Tile, joins, tile_pages


@pytest.mark.parametrize("depth", [3, 4])
@pytest.mark.parametrize("teams", [2, 3, 8, 16, 17, 64, 256, 1024])
def test_each_match_is_on_one_page_and_each_crossing_has_a_join(teams, depth):
    fixtures = lay_out(teams, third_place=True, consolation=True)
    pages = tile_pages({fixture.key.bracket: fixture.key.round for fixture in fixtures}, depth)
    placed = [(key, n) for n, page in enumerate(pages, 1) for t in page for keys in t.rounds for key in keys]
    assert sorted(key for key, _ in placed) == sorted(fixture.key for fixture in fixtures)
    assert all(sum(tile.lines + 1 for tile in page) - 1 <= 2**depth for page in pages)

    page_of = dict(placed)
    crossings = {
        source.match: (page_of[source.match], page_of[key])
        for key, *sources in fixtures
        for source in sources
        if source.kind == "winner" and page_of[source.match] != page_of[key]
    }
    assert {key: join[:2] for key, join in joins(pages).items()} == crossings


def test_sixty_four_teams_take_four_pages_and_one_for_the_last_rounds():
    pages = tile_pages({"main": 6, "third_place": 1}, 4)
    assert pages[2] == [Tile(Key("main", 4, 3), 4)]
    assert pages[4:] == [[Tile(Key("main", 6, 1), 2), Tile(Key("third_place", 1, 1), 1)]]
    assert joins(pages)[Key("main", 4, 3)] == Join(from_page=3, to_page=5, line=3)
