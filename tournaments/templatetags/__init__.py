"""Template tags; `tenbook` is loaded into every template."""
