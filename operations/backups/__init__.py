"""Backups that restore into either kind of database."""
