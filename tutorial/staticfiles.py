from django.contrib.staticfiles.apps import StaticFilesConfig


class SiteStaticFiles(StaticFilesConfig):
    """Leaves out the bundles of django-htmx that no page loads; compressing them slows start-up."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        *("*-4.js", "*-4.min.js", "htmx-2.js", "htmx.js", "ext"),
    ]
