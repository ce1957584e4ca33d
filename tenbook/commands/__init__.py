"""One module for each `tenbook` command, with `add_arguments(parser)` and `run(args)`."""
