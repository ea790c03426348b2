"""A bucket at Amazon S3 or at any service that speaks its protocol."""

import base64
import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import boto3
from botocore import exceptions
from botocore.config import Config

from tts_tools.base.problems import ProblemError, error
from tts_tools.base.web import PASSING_STATUSES
from tts_tools.game.settings.hosting import HostingSettings
from tts_tools.publish.hosting.host import Stored, TemporaryError

_KEY, _SECRET, _TOKEN = "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"
_WRONG_KEY = ("wrong-key", f"The service refused the key. Check {_KEY} and {_SECRET}.")
_WRONG_REGION = ("wrong-region", "The bucket is in another region. Set region under [hosting].")
_REFUSALS = {
    "InvalidAccessKeyId": _WRONG_KEY,
    "SignatureDoesNotMatch": _WRONG_KEY,
    "Unauthorized": _WRONG_KEY,
    "InvalidToken": _WRONG_KEY,
    "ExpiredToken": ("wrong-key", f"The token in {_TOKEN} has expired. Get a new one."),
    "AccessDenied": ("access-denied", "This key may not list and write that bucket. Allow both."),
    "NoSuchBucket": ("no-bucket", "The service has no such bucket. Check its name, or make it."),
    "AuthorizationHeaderMalformed": _WRONG_REGION,
    "PermanentRedirect": _WRONG_REGION,
    "RequestTimeTooSkewed": ("upload-refused", "This computer's clock is wrong. Set it."),
    "AccessControlListNotSupported": ("upload-refused", "Turn off public_acl for this bucket."),
}
_PASSING = ("RequestTimeout", "SlowDown", "BadDigest", "IncompleteBody")
_CONFIG = Config(
    connect_timeout=10,
    read_timeout=60,
    retries={"total_max_attempts": 1},
    # The mode "auto" would ask the cloud's metadata address where this computer is.
    defaults_mode="legacy",
    # Not every service takes the newer checksums, so `put` sends the old Content-MD5.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
_CONTENT_TYPES = {".png": "image/png", ".pdf": "application/pdf"}


class S3Host:
    def __init__(self, settings: HostingSettings) -> None:
        self.name = f'the bucket "{settings.bucket}"'
        self._settings = settings
        self._prefix = f"{settings.prefix.strip('/')}/".lstrip("/")
        key, secret, token = _credentials()
        with _explained():
            # Given its keys, boto3 looks nowhere else: no profile, no metadata address.
            self._client = boto3.Session().client(
                "s3",
                aws_access_key_id=key,
                aws_secret_access_key=secret,
                aws_session_token=token or None,
                endpoint_url=settings.endpoint or None,
                region_name=settings.region or None,
                config=_CONFIG,
            )

    def survey(self, images: Sequence[Path]) -> Mapping[Path, Stored]:
        """A name holds a hash of the content and a PUT is all or nothing, so sizes suffice."""
        # A game's images share their first word, which spares listing the rest of the bucket.
        words = {image.name.partition("-")[0] for image in images}
        start = self._prefix + (words.pop() if len(words) == 1 else "")
        with _explained():
            pages = self._client.get_paginator("list_objects_v2").paginate(
                Bucket=self._settings.bucket, Prefix=start
            )
            sizes = {item["Key"]: item["Size"] for p in pages for item in p.get("Contents", ())}
        return {image: _compare(sizes.get(self._prefix + image.name), image) for image in images}

    def put(self, image: Path) -> None:
        data = image.read_bytes()
        checksum = hashlib.md5(data, usedforsecurity=False).digest()
        with _explained():
            self._client.put_object(
                Bucket=self._settings.bucket,
                Key=self._prefix + image.name,
                Body=data,
                ContentMD5=base64.b64encode(checksum).decode(),
                ContentType=_CONTENT_TYPES.get(image.suffix, "image/jpeg"),
                CacheControl="public, max-age=31536000, immutable",
                **({"ACL": "public-read"} if self._settings.public_acl else {}),
            )


def _compare(size: int | None, image: Path) -> Stored:
    if size is None:
        return Stored.NOTHING
    return Stored.SAME if size == image.stat().st_size else Stored.OTHER


def _credentials() -> tuple[str, str, str]:
    values = {name: os.environ.get(name, "").strip() for name in (_KEY, _SECRET, _TOKEN)}
    if missing := [name for name in (_KEY, _SECRET) if not values[name]]:
        message = f"Set {' and '.join(missing)} in the environment. Keys are read only from there."
        raise ProblemError(error("no-key", message))
    for name, value in values.items():
        if not re.fullmatch(r"[!-~]*", value):
            message = f"{name} holds a space or a character that no key has. Copy it again."
            raise ProblemError(error("wrong-key", message))
    return values[_KEY], values[_SECRET], values[_TOKEN]


@contextmanager
def _explained() -> Iterator[None]:
    """In our own words only: a service's message may quote the key."""
    try:
        yield
    except exceptions.ClientError as failure:
        code = failure.response.get("Error", {}).get("Code")
        status = failure.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        if code in _PASSING or status in PASSING_STATUSES:
            raise TemporaryError(f"the service answered {status}") from None
        other = ("upload-refused", f"The service answered {status}. Check [hosting] and the key.")
        raise ProblemError(error(*_REFUSALS.get(code, other))) from None
    except (exceptions.ConnectionError, exceptions.HTTPClientError):
        raise TemporaryError("the connection failed or was dropped") from None
    except (exceptions.BotoCoreError, ValueError) as failure:
        message = (
            f"The S3 settings cannot be used ({type(failure).__name__}). Check bucket (its name "
            "alone), endpoint and region under [hosting], and any AWS_ variables that are set."
        )
        raise ProblemError(error("bad-hosting", message)) from None
