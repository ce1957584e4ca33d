"""Mail about accounts."""

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

from ..models import User
from ..reading.accounts import reset_path
from .running import job_task


@job_task("tenbook.password_reset")
def password_reset(user: int, site: str) -> None:
    """The link is made here, so that the job's row never holds it."""
    for account in User.objects.filter(pk=user, is_active=True).exclude(email=""):
        context = {
            "name": account.username,
            "link": site + reset_path(account),
            "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
        }
        body = render_to_string("accounts/reset_mail.txt", context)
        send_mail("Set a new Tenbook password", body, None, [account.email])
