"""Using an account as a learner would."""

from tests.pages import soup

ALI = {"name": "علی", "password": "یک رمز خوب ۱۲"}
NEW_PASSWORD = "another password"


def sign_up(client, **changes):
    return client.post("/account/sign-up/", ALI | changes)


def sign_in(client, **changes):
    return client.post("/account/sign-in/", ALI | changes)


def recover(client, code, password=NEW_PASSWORD):
    return client.post("/account/recover/", ALI | {"code": code, "password": password})


def code_page(client):
    """The code on the page, and the form that says it is kept."""
    page = soup(client.get("/account/code/"))
    form = {"shown": page.select_one("[name=shown]")["value"]}
    return page.select_one("[data-recovery-code]").text, form


def keep_code(client):
    code, form = code_page(client)
    client.post("/account/code/kept/", form)
    return code


def delete_form(client):
    whose = soup(client.get("/account/delete/")).select_one("[name=whose]")["value"]
    return {"whose": whose, "sure": "on"}


def delete_everything(client):
    return client.post("/account/delete/", delete_form(client))


def score_of(client):
    return int(soup(client.get("/exercises/drills/")).select_one("[data-score]")["data-score"])
