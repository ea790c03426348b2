"""Keeps addresses from a stranger's file away from this computer and its private network."""

import ipaddress
import socket
from typing import Any

from requests import PreparedRequest, Response
from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.util import parse_url


class PrivateHostError(Exception):
    pass


def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip.partition("%")[0])
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_global and not address.is_multicast


class _CheckedConnection(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        """A name may lead elsewhere when it is looked up again, so the other end is checked too."""
        connected = super()._new_conn()
        if not is_public(connected.getpeername()[0]):
            connected.close()
            raise PrivateHostError
        return connected


class _CheckedSecureConnection(_CheckedConnection, HTTPSConnection):
    pass


class _CheckedPool(HTTPConnectionPool):
    ConnectionCls = _CheckedConnection


class _CheckedSecurePool(HTTPSConnectionPool):
    ConnectionCls = _CheckedSecureConnection


class PublicAdapter(HTTPAdapter):
    """Raises `PrivateHostError` before anything is sent. Each redirect comes through here."""

    def init_poolmanager(self, *arguments: Any, **keywords: Any) -> None:
        super().init_poolmanager(*arguments, **keywords)
        pools = {"http": _CheckedPool, "https": _CheckedSecurePool}
        self.poolmanager.pool_classes_by_scheme = pools

    def send(self, request: PreparedRequest, *arguments: Any, **keywords: Any) -> Response:
        host = (parse_url(request.url or "").host or "").strip("[]")
        if not all(is_public(str(found[4][0])) for found in socket.getaddrinfo(host, None)):
            raise PrivateHostError
        return super().send(request, *arguments, **keywords)
