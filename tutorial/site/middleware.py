from django.http import HttpRequest, HttpResponse

from game.serving.middleware import Handler
from tutorial.site.preferences import chosen, root_attributes, switch_attributes

RENDERED_ONCE = ("lessons:lesson", "lessons:step")


def settings_on_lessons(get_response: Handler) -> Handler:
    """A lesson is rendered once, with the default settings, and gets its reader's on the way out.

    It stands inside the middleware that makes the ETag, so a changed setting is a changed page.
    """

    def apply(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_a_lesson = request.resolver_match and request.resolver_match.view_name in RENDERED_ONCE
        if is_a_lesson and (choices := chosen(request)):
            for attributes in (root_attributes, switch_attributes):
                usual, own = attributes({}).encode(), attributes(choices).encode()
                response.content = response.content.replace(usual, own, 1)
        return response

    return apply
