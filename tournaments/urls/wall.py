from django.urls import path

from ..views.public.wall import wall_page

urlpatterns = [path("t/<slug:slug>/wall/", wall_page, name="wall")]
