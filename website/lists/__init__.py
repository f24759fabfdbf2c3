"""The public lists: their pages, downloads and history."""
