"""Pages, by audience. A view reads, calls one service and renders."""
