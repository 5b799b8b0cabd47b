"""The admin, the API, the members' pages and the public pages."""

from django.contrib import admin
from django.urls import include, path, re_path

from turnwright_web.api.views import reference
from turnwright_web.members.views.joining import InvitationView

admin.autodiscover()

urlpatterns = [
    path("api/v1/", include("turnwright_web.api.urls")),
    re_path(r"^api/", reference.unknown),
    path("admin/", admin.site.urls),
    re_path(r"^join/(?P<code>[^/]+)/?$", InvitationView.as_view(), name="join"),
    path("", include("turnwright_web.members.urls")),
    path("", include("turnwright_web.public.urls")),
]

handler400 = "turnwright_web.common.problems.bad_request"
handler404 = "turnwright_web.common.problems.not_found"
handler500 = "turnwright_web.common.problems.server_error"
