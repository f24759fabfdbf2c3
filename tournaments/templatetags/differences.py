"""A template filter for comparing versions."""

from django import template

from tournaments.display.differences import difference_rows

register = template.Library()
register.filter(difference_rows)
