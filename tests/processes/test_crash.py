"""`kill -9`, at random moments, while a full room writes."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.event import hand
from tests.processes.talk import hands, matches, post
from tests.server import Server, eventually

TABLES, KILLS = 32, 3
MOST_HANDS = 60  # at a table; too few to end the game


class Table:
    """It sends a hand until it is acknowledged, and never after: so a hand that is then lost stays lost."""

    def __init__(self, server, sheet, chance):
        self.server, self.sheet, self.chance = server, sheet, random.Random(chance.random())
        self.acknowledged, self.cut_off = [], 0

    def play(self, closing):
        while not closing.is_set() and len(self.acknowledged) < MOST_HANDS:
            number, books = len(self.acknowledged) + 1, self.chance.randint(4, 9)
            body = {"op": f"{self.sheet}-{number}", "game": 1, "hand": number, **hand(4, 4, books)}
            answer = eventually(lambda body=body: self.send(body))
            assert answer.status == 200, answer.text
            self.acknowledged.append((36 + books, 49 - books))

    def send(self, body):
        try:
            return post(self.server, f"/sheets/{self.sheet}/hands", self.server.token, **body)
        except ConnectionRefusedError:
            time.sleep(0.2)
        except (OSError, HTTPException):
            self.cut_off += 1


def test_each_acknowledged_hand_is_there_exactly_once(new_database, tmp_path):
    chance, closing = random.Random(12), threading.Event()
    with Server(tmp_path / "data", **new_database()) as server:
        slug = server.tournament(2 * TABLES, rules={"target": 5000})
        tables = [Table(server, match["sheet"], chance) for match in matches(server, slug)[:TABLES]]

        def count():
            return sum(len(table.acknowledged) for table in tables)

        with ThreadPoolExecutor(TABLES) as room:
            playing = [room.submit(table.play, closing) for table in tables]
            try:
                for _ in range(KILLS):
                    goal = count() + chance.randint(10, 60)
                    eventually(lambda goal=goal: count() >= goal or any(table.done() for table in playing))
                    time.sleep(chance.random() / 20)
                    server.kill()
                    server.start()
            finally:
                closing.set()
        for table in playing:
            table.result()

        assert sum(table.cut_off for table in tables) >= KILLS  # the kills met requests under way
        assert [hands(server, table.sheet) for table in tables] == [table.acknowledged for table in tables]
        verified = server.run("verify")
        assert verified.returncode == 0, verified.stdout
