"""The template filter that writes an authority's path."""

from django import template

from accounts.places.regions import display_path

register = template.Library()
register.filter("authority", display_path)
