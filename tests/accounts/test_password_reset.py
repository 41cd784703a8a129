import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from flowstudio.accounts.members import enrol
from flowstudio.accounts.models import Token
from flowstudio.mail.delivery import deliver
from tests.support.in_process import DjangoApi, add_member

NEW = {"new_password1": "a new long phrase", "new_password2": "a new long phrase"}


@pytest.fixture
def ada(db):
    member = add_member("editor")
    member.user.email = "ada@example.com"
    member.user.set_password("correct horse battery")
    member.user.save()
    return member


def ask(address):
    page = Client().post("/accounts/forgot/", {"email": address})
    deliver()
    return page


def choose(client, link):
    return client.post(client.get(link, follow=True).request["PATH_INFO"], NEW)


def test_a_mailed_link_sets_the_password_once_and_ends_other_sessions(ada, mailbox, client, browser_of):
    elsewhere = browser_of(ada)
    ask("Ada@example.com")
    [link] = re.findall(r"http\S+", mailbox.wait_for("ada@example.com").get_content())
    Client().get(link, follow=True)  # A mail scanner.
    assert choose(client, link).url == "/"
    assert [each.get("/api/v1/me/").status_code for each in (client, elsewhere)] == [200, 401]
    assert "no longer works" in Client().get(link, follow=True).text


def test_a_link_revokes_the_tokens_that_its_page_lists(ada, api, client):
    bearer = {"Authorization": f"Bearer {Token.issue(ada, 'Left behind')}"}
    link = api.post(f"members/{ada.pk}/password-reset/").expect(200)["link"]
    assert "Left behind" in client.get(link, follow=True).text
    choose(client, link)
    assert Client().get("/api/v1/me/", headers=bearer).status_code == 401


@pytest.mark.parametrize(("choice", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_a_change_revokes_tokens_unless_they_are_kept(ada, browser_of, choice, status):
    bearer = {"Authorization": f"Bearer {Token.issue(ada)}"}
    form = {"oldpassword": "correct horse battery", "password1": "a new long phrase", "password2": "a new long phrase"}
    assert browser_of(ada).post("/accounts/password/", form | choice).url == "/"
    assert Client().get("/api/v1/me/", headers=bearer).status_code == status


def test_the_answer_does_not_tell_who_has_an_account(ada, mailbox):
    assert ask("ada@example.com").text == ask("nobody@example.com").text
    assert len(mailbox.received) == 1


def test_an_address_gets_three_links_an_hour(ada, mailbox):
    assert [ask("ada@example.com").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_someone_without_a_password_cannot_get_one(ada, mailbox, browser_of):
    ada.user.set_unusable_password()
    ada.user.save()
    ask("ada@example.com")
    assert mailbox.received == []
    assert browser_of(ada).get("/accounts/password/").status_code == 403


def test_without_mail_an_admin_passes_the_link_on(ada, api, client):
    link = api.post(f"members/{ada.pk}/password-reset/").expect(200)["link"]
    assert choose(client, link).url == "/"
    entries = api.get("audit/?action=member").expect(200)["results"]
    assert [(entry["actor"], entry["action"]) for entry in entries] == [
        ("editor", "member.password_changed"),
        ("admin", "member.reset_link_made"),
    ]


def test_a_link_ends_when_the_admin_who_read_it_is_removed(ada, api, client):
    leaver = enrol(User.objects.create(username="leaver"), "default", "admin")
    link = DjangoApi(leaver).post(f"members/{ada.pk}/password-reset/").expect(200)["link"]
    assert client.get(link).status_code == 302
    api.delete(f"members/{leaver.pk}/").expect(204)
    assert Client().get(link, follow=True).context["validlink"] is False
