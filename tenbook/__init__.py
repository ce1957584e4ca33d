"""The Django project: settings, the command line and the server."""
