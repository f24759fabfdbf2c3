from django.urls import path

from desks.operations.status import status

app_name = "operations"
urlpatterns = [path("", status, name="status")]
