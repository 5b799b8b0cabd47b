"""The addresses of the members' pages."""

from django.urls import path, re_path

from .views import account, home, joining, playing, results, seasons

app_name = "members"
urlpatterns = [
    re_path(r"^sign-up/(?P<code>[^/]+)/?$", joining.SignUpView.as_view(), name="sign_up"),
    path("me/", home.HomeView.as_view(), name="home"),
    path("me/now/", home.NowView.as_view(), name="now"),
    path("me/account/", account.AccountView.as_view(), name="account"),
    path("me/account/devices/", account.DevicesView.as_view(), name="devices"),
    path("me/seasons/<int:pk>/check-in/", seasons.CheckInView.as_view(), name="check_in"),
    path("me/seasons/<int:pk>/bye/", seasons.ByeView.as_view(), name="bye"),
    path("me/seasons/<int:pk>/withdraw/", seasons.WithdrawView.as_view(), name="withdraw"),
    path("me/seasons/<int:pk>/leave-list/", seasons.LeaveListView.as_view(), name="leave_list"),
    path("me/seasons/<int:pk>/opponents/", results.OpponentsView.as_view(), name="opponents"),
    path("me/seasons/<int:pk>/report/", results.ReportOpenPlayView.as_view(), name="report_open_play"),
    path("me/matches/new/", playing.NewMatchView.as_view(), name="new_match"),
    path("me/matches/<int:pk>/", playing.PlayView.as_view(), name="play"),
    path("me/tables/<int:pk>/report/", results.ReportTableView.as_view(), name="report"),
    path("me/results/<int:pk>/confirm/", results.ConfirmView.as_view(), name="confirm"),
    path("me/results/<int:pk>/dispute/", results.DisputeView.as_view(), name="dispute"),
    path("me/results/<int:pk>/take-back/", results.TakeBackView.as_view(), name="take_back"),
]
