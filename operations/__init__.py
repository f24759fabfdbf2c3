"""Running an office: serving, backups, status and the demo."""
