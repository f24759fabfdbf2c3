"""The address of the status page."""

from django.urls import path

from operations.status import status

app_name = "operations"
urlpatterns = [path("", status, name="status")]
