"""Links are secrets (a table's, an invitation's), and Django names the address in each error that it logs."""

import logging
import re

SECRET = re.compile(r"(?<=/p/)[^/\s]+|(?<=/)[\w-]{22,}(?![\w.-])")


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("[hidden]", super().format(record))
