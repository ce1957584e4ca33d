"""The rehearsal that `tenbook demo` serves. It changes things only through the services, as people would."""
