from django.urls import path

from desks.people import own, records, staff

app_name = "people"
urlpatterns = [
    path("join/<str:secret>/", own.join, name="join"),
    path("account/", own.account, name="account"),
    path("account/tokens/", own.api_tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", own.revoke_token, name="revoke_token"),
    path("notices/", own.notices, name="notices"),
    path("notices/<int:up_to>/read/", own.read_notices, name="read_notices"),
    path("people/", staff.everyone, name="list"),
    path("people/invite/", staff.invite, name="invite"),
    path("people/invitations/<int:pk>/cancel/", staff.cancel_invitation, name="cancel_invitation"),
    path("people/<int:pk>/", staff.person, name="person"),
    path("people/<int:pk>/active/", staff.set_active, name="set_active"),
    path("people/<int:pk>/reset/", staff.reset_login, name="reset_login"),
    path("people/authorities/", records.authorities, name="authorities"),
    path("people/authorities/<int:pk>/", records.authorities, name="authority"),
    path("audit/", records.audit_log, name="audit"),
]
