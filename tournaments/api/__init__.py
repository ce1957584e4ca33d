"""The HTTP API. Each route is a few lines around a service that the pages use too."""
