"""The backups that Tenbook takes by itself."""

from datetime import UTC, datetime, timedelta

from tenbook.backups import shelf
from tenbook.backups.load import check
from tenbook.sweeper import sweeping
from tests.event import SWEEP
from tests.server import eventually

NOON = datetime(2030, 6, 30, 12, tzinfo=UTC)


def shelve(*moments, kind="automatic"):
    for moment in moments:
        (shelf.folder() / f"{moment:{shelf.STAMP}}Z-{kind}.tenbook").touch()


def ages():
    return [NOON - backup.made_at for backup in shelf.shelved()]


def test_the_server_takes_one_during_play(event, settings):
    settings.BACKUP_MINUTES = 0.005
    with sweeping():
        eventually(shelf.shelved)
        event.enter(event.match(1, 2), SWEEP["a"])
        eventually(lambda: len(shelf.shelved()) == 2)
    with shelf.shelved()[0].path.open("rb") as file:
        assert check(file)["migrations"]


def test_one_is_taken_five_minutes_after_the_last_if_play_went_on_and_otherwise_daily(event, time_machine):
    keeper = shelf.Keeper()

    def count_after(minutes):
        time_machine.move_to(NOON + timedelta(minutes=minutes), tick=False)
        keeper()
        return len(shelf.shelved())

    assert count_after(0) == 1
    event.enter(event.match(1, 2), SWEEP["a"])
    assert [count_after(minutes) for minutes in (4, 5, 600, 1444, 1445)] == [1, 2, 2, 2, 3]


def test_a_second_process_adds_none(event):
    shelf.Keeper()()
    shelf.Keeper()()
    assert len(shelf.shelved()) == 1


def test_an_empty_database_is_not_backed_up():
    shelf.Keeper()()
    assert shelf.shelved() == []


def test_rotation_keeps_the_last_hour_closely_then_hours_then_days(time_machine):
    time_machine.move_to(NOON)
    shelve(*(NOON - timedelta(minutes=5 * n) for n in range(1, 20 * 288)))
    shelf.rotate()
    recent = [timedelta(minutes=5 * n) for n in range(1, 13)]
    hours = [timedelta(hours=n, minutes=5) for n in range(1, 24)]
    days = [timedelta(days=n, hours=12, minutes=5) for n in range(1, 13)]
    assert ages() == recent + hours + days


def test_copies_from_restores_go_with_their_day_and_other_files_stay(time_machine):
    time_machine.move_to(NOON)
    shelve(*(NOON - timedelta(days=n) for n in range(14)))
    shelve(NOON - timedelta(days=13, hours=1), NOON - timedelta(days=14), kind="before-restore")
    (mine := shelf.folder() / "finals.tenbook").touch()
    shelf.rotate()
    assert ages()[-1] == timedelta(days=13, hours=1)
    assert mine.exists()


def test_a_laptop_that_slept_for_a_year_keeps_its_backups(event, time_machine):
    time_machine.move_to(NOON, tick=False)
    shelve(NOON - timedelta(days=365))
    shelf.Keeper()()
    assert ages() == [timedelta(), timedelta(days=365)]


def test_backups_dated_by_a_wrong_clock_do_not_crowd_out_new_ones(event, time_machine):
    time_machine.move_to(NOON, tick=False)
    shelve(*(NOON + timedelta(days=n) for n in range(1, 30)))
    shelf.Keeper()()
    assert ages()[-1] == timedelta()
