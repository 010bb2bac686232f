from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.files.base import ContentFile, File
from rjsmin import jsmin
from servestatic.storage import CompressedManifestStaticFilesStorage

from game.serving.middleware import SIGNATURE


class SiteStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def _save(self, name: str, content: "File[bytes]") -> str:
        """The site's own scripts are served without their comments and spacing."""
        if name.startswith("js/") and name.endswith(".js"):
            content = ContentFile(jsmin(b"".join(content.chunks())))
        return str(super()._save(name, content))  # type: ignore[misc]


class SiteStaticFiles(StaticFilesConfig):
    """Leaves out the bundles of django-htmx that no page loads; compressing them slows start-up."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        *("*-4.js", "*-4.min.js", "htmx-2.js", "htmx.js", "ext"),
    ]


def serving_options() -> dict[str, Any]:
    """For ServeStatic, which answers ahead of Django and so of its middleware."""
    return {
        "root": settings.STATIC_ROOT,
        "prefix": settings.STATIC_URL,
        "add_headers_function": _add_headers,
    }


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers.add_header(*SIGNATURE)
    headers.add_header("X-Content-Type-Options", "nosniff")
