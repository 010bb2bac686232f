"""`backup`, `restore` and `prune`. Their modules use models, so Django is set up first."""

from pathlib import Path

KEY_REMINDER = "Links and sessions also need the site's secret key, which is not in the backup."


def back_up(file: Path) -> str:
    from tutorial.site import backups

    backups.back_up(file)
    return f"Backed up to {file}. {KEY_REMINDER}"


def restore(file: Path) -> str:
    from tutorial.site import backups

    backups.restore(file)
    return f"Restored from {file}. {KEY_REMINDER}"


def prune(idle_days: int) -> str:
    from tutorial.site import pruning

    return f"Guests deleted: {pruning.prune(idle_days)}."
