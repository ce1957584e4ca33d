"""Events, teams, tables, matches and people."""
