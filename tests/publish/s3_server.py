"""moto's S3 server on loopback, checking signatures, behind a line that can be cut."""

import json
import logging
import socket
import threading
from contextlib import contextmanager

import boto3
from botocore.config import Config
from moto import settings
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server

ALLOW_S3 = {
    "Version": "2012-10-17",
    "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}],
}


class S3Server:
    def __init__(self):
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self._moto = DomainDispatcherApplication(create_backend_app)
        self._server = make_server("127.0.0.1", 0, self._serve, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.methods = []
        self.drops_put = lambda number: False
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        iam = self._client("iam", "setup", "setup")
        iam.create_user(UserName="designer")
        iam.put_user_policy(
            UserName="designer", PolicyName="s3", PolicyDocument=json.dumps(ALLOW_S3)
        )
        keys = iam.create_access_key(UserName="designer")["AccessKey"]
        self.key, self.secret = keys["AccessKeyId"], keys["SecretAccessKey"]
        self.client = self._client("s3", self.key, self.secret)
        settings.INITIAL_NO_AUTH_ACTION_COUNT = 0

    def stop(self):
        settings.INITIAL_NO_AUTH_ACTION_COUNT = float("inf")
        self._server.shutdown()
        self._server.server_close()

    def names(self, bucket):
        listed = self.client.list_objects_v2(Bucket=bucket)
        return sorted(item["Key"] for item in listed.get("Contents", ()))

    @contextmanager
    def open_to_the_public(self):
        """While moto checks keys, it takes no unsigned request. It still honours ACLs here."""
        settings.INITIAL_NO_AUTH_ACTION_COUNT = float("inf")
        yield
        settings.INITIAL_NO_AUTH_ACTION_COUNT = 0

    def _client(self, service, key, secret):
        return boto3.client(
            service,
            endpoint_url=self.url,
            region_name="us-east-1",
            aws_access_key_id=key,
            aws_secret_access_key=secret,
            # moto loads a service at its first request, and a retry would make the user twice.
            config=Config(read_timeout=600),
        )

    def _serve(self, environ, start_response):
        self.methods.append(environ["REQUEST_METHOD"])
        if self.methods[-1] == "PUT" and self.drops_put(self.methods.count("PUT")):
            environ["wsgi.input"].read(100)
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
            raise ConnectionResetError
        return self._moto(environ, start_response)
