"""Where the images are published."""

from typing import Annotated

from tts_tools.game.settings.base import Settings, about


class HostingSettings(Settings, frozen=True, kw_only=True):
    """Where the images are published. Steam Cloud needs none of this."""

    base_url: Annotated[
        str, about("The web address of the folder that holds the images, as players reach it.")
    ] = ""
    site_url: Annotated[
        str, about("The web address of the card site, so that its links show pictures in chat.")
    ] = ""
    folder: Annotated[
        str, about("The folder of your web site that `upload` copies to, from the game's folder.")
    ] = ""
    bucket: Annotated[str, about("The S3 bucket that `upload` sends to, instead of a folder.")] = ""
    prefix: Annotated[str, about("The folder inside the bucket.")] = ""
    endpoint: Annotated[str, about("The address of an S3 service other than Amazon's.")] = ""
    region: Annotated[str, about("The bucket's region, where the service needs one.")] = ""
    public_acl: Annotated[
        bool, about("Mark each image public, for a bucket that is not public as a whole.")
    ] = False
