"""`backup`, `restore`, `prune` and `phone`. Their modules use models, so Django is set up first."""

from pathlib import Path


def back_up(file: Path) -> str:
    from tutorial.site import backups

    backups.back_up(file)
    return (
        f"Backed up to {file}. The secret key is not in it: keep that too, for sessions and links."
    )


def restore(file: Path) -> str:
    from tutorial.cli.site import warn
    from tutorial.site import backups, secret_keys

    backups.restore(file)
    if (is_the_last := secret_keys.is_the_last_key()) is False:
        warn(secret_keys.wrong_key_warning())
    elif is_the_last is None:
        warn(
            f"It does not say which secret key it needs. Under another, {secret_keys.CONSEQUENCES}."
        )
    return f"Restored from {file}."


def prune(idle_days: int) -> str:
    from tutorial.site import pruning

    return f"Guests deleted: {pruning.prune(idle_days)}."


def build_for_phones() -> str:
    from django.core.management import CommandError

    from tutorial.phone.building import build
    from tutorial.site.migrating import alone
    from tutorial.staticfiles import collect_if_changed

    with alone():
        collect_if_changed()
    try:
        return f"Phones can keep the site, in a download of {build().size / 10**6:.1f} MB."
    except (CommandError, OSError) as error:
        raise CommandError(f"The copy for phones was not built: {error}") from error
