from django.urls import path

from flowstudio.accounts import me

urlpatterns = [
    path("me/", me.MeView.as_view()),
    path("me/workspace/", me.ChosenWorkspaceView.as_view()),
]
