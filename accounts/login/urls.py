"""The pages of django-allauth that the office uses: no sign-up, and no second e-mail address."""

from allauth.account.urls import urlpatterns as allauth_pages
from django.urls import include, path

USED = {
    "account_login",
    "account_logout",
    "account_inactive",
    "account_reauthenticate",
    "account_change_password",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
}

urlpatterns = [
    *(page for page in allauth_pages if page.name in USED),
    path("2fa/", include("allauth.mfa.urls")),
]
