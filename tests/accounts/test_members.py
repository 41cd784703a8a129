"""Invitations, roles, groups and workspaces."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from flowstudio.accounts.members import enrol
from flowstudio.accounts.models import Invitation
from flowstudio.mail.delivery import deliver
from tests.project.routes import FLOW
from tests.support.in_process import DjangoApi

PASSWORD = "correct horse battery"
CHOSEN = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def invite(api, address="ada@example.com", **details):
    return api.post("members/", {"email": address, **details}).expect(201)


def me(client):
    return client.get("/api/v1/me/").json()


def test_an_invitation_lets_one_person_in_once(api, client):
    api.post("groups/", {"name": "Finance"}).expect(201)
    ada = invite(api, " Ada@Example.com", name="Ada  King", role="editor", groups=["Finance"], manager="admin")
    [person] = api.get("people/?q=king").expect(200)["results"]
    assert person == {"username": "ada", "name": "Ada King", "groups": ["Finance"], "manager": "admin"}

    for _ in range(3):  # A mail scanner.
        assert Client().get(ada["link"]).status_code == 200
    assert "too short" in client.post(ada["link"], dict.fromkeys(CHOSEN, "short")).text
    assert client.post(ada["link"], CHOSEN).url == "/"
    assert me(client)["role"] == "editor"
    assert Client().post(ada["link"], CHOSEN).status_code == 404
    assert Client().post("/accounts/login/", {"login": "ADA@example.com", "password": PASSWORD}).url == "/"


def test_a_link_ends_when_it_is_replaced_expires_or_is_withdrawn(api, client):
    ada = invite(api)
    second = api.post(f"members/{ada['id']}/invitation/").expect(200)["link"]
    assert [client.get(link).status_code for link in (ada["link"], second)] == [404, 200]
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(second).status_code == 404
    third = api.post(f"members/{ada['id']}/invitation/").expect(200)["link"]
    api.delete(f"members/{ada['id']}/").expect(204)
    assert client.get(third).status_code == 404


@pytest.mark.parametrize(("method", "body"), [("DELETE", None), ("PATCH", {"role": "editor"})])
def test_a_link_ends_when_its_maker_stops_being_an_admin(api, client, method, body):
    leaver = enrol(User.objects.create(username="leaver"), "default", "admin")
    theirs = invite(DjangoApi(leaver), role="admin")["link"]
    ours = invite(api, "bo@example.com")["link"]
    api.request(method, f"members/{leaver.pk}/", body)
    assert [client.get(link).status_code for link in (theirs, ours)] == [404, 200]


def test_a_link_that_went_to_a_mistyped_address_ends_when_that_is_corrected(api, client):
    ada = invite(api, "ada@exmaple.com")
    api.patch(f"members/{ada['id']}/", {"name": "Ada King"}).expect(200)
    assert client.get(ada["link"]).status_code == 200
    api.patch(f"members/{ada['id']}/", {"email": "ada@example.com"}).expect(200)
    assert client.post(ada["link"], CHOSEN).status_code == 404


def test_inviting_someone_who_left_another_workspace_gives_no_hold_on_their_account(api, api_as):
    ada = invite(api)
    Client().post(ada["link"], CHOSEN)
    api.delete(f"members/{ada['id']}/").expect(204)
    sales = api_as("admin", workspace="sales")
    invited = f"members/{invite(sales)['id']}/"
    assert sales.post(f"{invited}password-reset/").expect(409)["code"] == "shared_account"
    assert sales.patch(invited, {"email": "me@example.com"}).expect(400)["code"] == "shared_account"


def test_with_mail_only_the_invited_person_sees_the_link(api, mailbox, client):
    assert invite(api)["link"] is None
    deliver()
    [link] = re.findall(r"http\S+", mailbox.wait_for("ada@example.com", "invited").get_content())
    assert client.post(link, CHOSEN).url == "/"


def test_an_invitation_never_sets_the_password_of_an_account_in_use(api, api_as):
    ada = Client()
    ada.post(invite(api)["link"], CHOSEN)
    sales = api_as("admin", workspace="sales")
    second = invite(sales, role="admin")

    stranger = Client()
    assert stranger.post(second["link"], dict.fromkeys(CHOSEN, "a password of my own")).status_code == 200
    assert me(stranger)["code"] == "not_authenticated"
    assert sales.patch(f"members/{second['id']}/", {"email": "me@example.com"}).expect(400)["code"] == "shared_account"
    assert sales.post(f"members/{second['id']}/password-reset/").expect(409)["code"] == "shared_account"

    assert ada.post("/api/v1/me/workspace/", {"slug": "sales"}, "application/json").status_code == 404
    assert ada.post(second["link"]).url == "/"
    assert (me(ada)["workspace"]["slug"], len(me(ada)["workspaces"])) == ("sales", 2)


def test_someone_who_has_not_joined_cannot_use_the_workspaces_forms(api, api_as, browser_of):
    elsewhere = api_as("editor", workspace="sales").member
    User.objects.filter(pk=elsewhere.user_id).update(email="ada@example.com")
    invite(api)
    form = api.post(f"flows/{api.publish(FLOW)}/triggers/", {"type": "form"}).expect(201)
    assert browser_of(elsewhere).get(form["url"]).status_code == 403


def test_an_admin_cannot_take_over_the_first_admin(api, api_as):
    first = api_as("editor").member
    User.objects.filter(pk=first.user_id).update(is_superuser=True)
    api.patch(f"members/{first.pk}/", {"email": "me@example.com"}).expect(400)
    api.post(f"members/{first.pk}/password-reset/").expect(409)


def test_a_workspace_keeps_an_admin_who_can_log_in(api, api_as):
    myself = f"members/{api.member.pk}/"
    invite(api, role="admin")
    assert api.patch(myself, {"role": "editor"}).expect(409)["code"] == "last_admin"
    assert api.delete(myself).expect(409)["code"] == "last_admin"
    api.patch(f"members/{api_as('editor').member.pk}/", {"role": "admin"}).expect(200)
    api.delete(myself).expect(204)


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({"email": "nobody"}, "email"),
        ({"email": "a@example.com\nBcc: b@example.com"}, "email"),
        ({"email": "ada@example.com"}, "email"),
        ({"name": "x" * 101}, "name"),
        ({"name": "a\0b"}, "name"),
        ({"groups": ["None such"]}, "groups"),
        ({"manager": "stranger"}, "manager"),
    ],
)
def test_bad_details_name_their_field(api, details, field):
    invite(api)
    assert api.post("members/", {"email": "bob@example.com", **details}).expect(400)["field"] == field
    assert api.patch(f"members/{api.member.pk}/", details).expect(400)["field"] == field
    assert User.objects.count() == 2


def test_an_address_may_be_typed_in_full_width_and_an_invited_person_can_be_a_manager(api):
    boss = api.post("members/", {"email": " Ｂo＠example。com"}).expect(201)
    assert (boss["email"], boss["invited"]) == ("bo@example.com", True)
    assert api.post("members/", {"email": "cy@example.com", "manager": "bo"}).expect(201)["manager"] == "bo"


def test_groups_cannot_differ_only_in_letter_case(api):
    api.post("groups/", {"name": "Finance"}).expect(201)
    assert api.post("groups/", {"name": " finance"}).expect(409)["field"] == "name"


def test_usernames_are_made_from_addresses_and_never_clash(api):
    addresses = ["admin@example.com", "admin@example.org", "o'brien@example.com"]
    assert [invite(api, address)["username"] for address in addresses] == ["admin2", "admin3", "obrien"]


def test_only_the_first_admin_makes_workspaces(api):
    api.post("workspaces/", {"name": "财务"}).expect(403)
    User.objects.update(is_superuser=True)
    made = [api.post("workspaces/", {"name": name}).expect(201) for name in ("财务", "销售", "Default")]
    assert [workspace["slug"] for workspace in made] == ["workspace", "workspace2", "default2"]
    assert len(api.get("me/").expect(200)["workspaces"]) == 4
