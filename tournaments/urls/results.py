from django.urls import path

from ..views.organizer import results
from ..views.public.embed import embed

urlpatterns = [
    path("t/<slug:slug>/embed/", embed, name="embed"),
    path("organize/import/", results.arrival, name="import-event"),
    path("o/<slug:slug>/results/", results.results, name="results"),
    path("o/<slug:slug>/results/event.json", results.event_file, name="event-file"),
    path("o/<slug:slug>/results/<slug:name>.<slug:ending>", results.spreadsheet, name="spreadsheet"),
    path("o/<slug:slug>/results/prizes/", results.prizes, name="prizes"),
    path("o/<slug:slug>/results/copy/", results.copy, name="copy-event"),
    path("o/<slug:slug>/results/erase/", results.erase, name="erase-contacts"),
]
