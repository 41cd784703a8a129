from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client

from flowstudio.accounts import first_admin

pytestmark = pytest.mark.django_db


def form(name="ada", password="correct horse battery"):
    return {"username": name, "password1": password, "password2": password}


def test_the_link_creates_one_admin_and_then_stops_working(client):
    link = first_admin.link_path()
    assert client.post(link, form() | {"first_name": " Ada King", "email": "Ada@Example.com"}).url == "/"
    assert list(User.objects.values_list("first_name", "email")) == [("Ada King", "ada@example.com")]
    me = client.get("/api/v1/me/").json()
    assert (me["username"], me["role"], me["superuser"]) == ("ada", "admin", True)

    assert Client().post(link, form("eve")).status_code == 404
    assert User.objects.count() == 1
    assert first_admin.link_path() is None


def test_a_link_that_the_server_did_not_print_does_not_work(client):
    assert client.post(first_admin.link_path()[:-3] + "/", form()).status_code == 404
    assert not User.objects.exists()


def test_an_old_link_does_not_work(client, monkeypatch):
    monkeypatch.setattr(first_admin, "LIFETIME", timedelta(seconds=-1))
    assert client.get(first_admin.link_path()).status_code == 404


def test_a_weak_password_is_refused_and_the_link_still_works(client):
    link = first_admin.link_path()
    assert "too short" in client.post(link, form(password="short")).text
    assert client.post(link, form()).status_code == 302


def test_the_sign_in_page_points_to_the_link_without_showing_it(client):
    page = client.get("/accounts/login/").text
    assert "no users yet" in page
    assert "/setup/" not in page
