"""How teams get in: the import, the public form and the check-in desk."""
