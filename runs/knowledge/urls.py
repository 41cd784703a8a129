from django.urls import path

from runs.knowledge.api import bases, documents

urlpatterns = [
    path("knowledge/", bases.BasesView.as_view()),
    path("knowledge/<int:base_id>/", bases.BaseView.as_view()),
    path("knowledge/<int:base_id>/undelete/", bases.UndeleteBaseView.as_view()),
    path("knowledge/<int:base_id>/search/", bases.SearchView.as_view()),
    path("knowledge/<int:base_id>/documents/", documents.DocumentsView.as_view()),
    path("knowledge/<int:base_id>/documents/<int:document_id>/", documents.DocumentView.as_view()),
    path("knowledge/<int:base_id>/documents/<int:document_id>/undelete/", documents.UndeleteDocumentView.as_view()),
]
