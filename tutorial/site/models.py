from django.db import models


class KeyInUse(models.Model):
    """A secret key that this site has been served with. The key itself is never stored."""

    fingerprint = models.CharField(max_length=64, primary_key=True)
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"secret key in use since {self.since}"
