"""Logging in, through django-allauth."""
