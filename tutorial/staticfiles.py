import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile, File
from django.core.management import CommandError, call_command
from rjsmin import jsmin
from servestatic.storage import CompressedManifestStaticFilesStorage

from game.serving.middleware import SIGNATURE

ROOM_TO_COLLECT = 3_000_000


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


def collect_if_changed() -> None:
    """Collecting writes every file again, which a full disk would stop halfway."""
    stamp, sources = settings.DATA_DIR / "static.sha256", _fingerprint_of_sources()
    collected = SiteStorage()
    is_whole = collected.hashed_files and all(
        map(collected.exists, collected.hashed_files.values())
    )
    if not (is_whole and stamp.exists() and stamp.read_text() == sources + collected.manifest_hash):
        if shutil.disk_usage(settings.DATA_DIR).free < ROOM_TO_COLLECT:
            raise CommandError(
                f"This release's static files need {ROOM_TO_COLLECT // 10**6} MB of free space in "
                f"{settings.DATA_DIR}. Make room, and start it again."
            )
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(sources + SiteStorage().manifest_hash)


def _fingerprint_of_sources() -> str:
    """This module counts too, since it decides what becomes of them."""
    digest = sha256(Path(__file__).read_bytes())
    found = (
        file for finder in get_finders() for file in finder.list(SiteStaticFiles.ignore_patterns)
    )
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()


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
