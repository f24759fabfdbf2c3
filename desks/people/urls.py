"""The addresses of the pages about people."""

from django.urls import path

from desks.people import audit, authorities, identity, own_account, staff

app_name = "people"
urlpatterns = [
    path("join/<str:secret>/", own_account.join, name="join"),
    path("account/", own_account.account, name="account"),
    path("account/tokens/", own_account.api_tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", own_account.revoke_token, name="revoke_token"),
    path("notices/", own_account.notices, name="notices"),
    path("notices/<int:up_to>/read/", own_account.read_notices, name="read_notices"),
    path("people/", staff.list_people, name="list"),
    path("people/invite/", staff.invite, name="invite"),
    path("people/invite/coach/", staff.invite_coach, name="invite_coach"),
    path("people/invitations/<int:pk>/cancel/", staff.cancel_invitation, name="cancel_invitation"),
    path("people/<int:pk>/", staff.person, name="person"),
    path("people/<int:pk>/active/", staff.set_active, name="set_active"),
    path("people/<int:pk>/reset/", staff.reset_login, name="reset_login"),
    path("people/authorities/", authorities.authority_page, name="authorities"),
    path("people/authorities/<int:pk>/", authorities.authority_page, name="authority"),
    path("people/authorities/<int:pk>/edit/", authorities.edit_page, name="edit_authority"),
    path("people/authorities/<int:pk>/merge/", authorities.merge_page, name="merge_authority"),
    path("people/identity/", identity.identity_page, name="identity"),
    path("audit/", audit.audit_log, name="audit"),
]
