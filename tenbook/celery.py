"""The Celery application. Tasks are named by the rows of the job table; see `tournaments.tasks`."""

from celery import Celery
from django.conf import settings

app = Celery("tenbook", broker=settings.REDIS_URL or "memory://", include=["tournaments.tasks"])
app.conf.task_ignore_result = True
