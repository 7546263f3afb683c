"""Open edX's own platform code, behind the few routes that its LMS gives it."""

from types import SimpleNamespace

import django
import flask
from cryptography.hazmat.primitives import serialization
from django.conf import settings
from flask import request

from grader.service.lti.claims import Registration
from tests.service.platforms import SCOPE, SEND_FORM, private_key

settings.configure(
    PLATFORM_NAME="Sample",
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    LOGGING_CONFIG=None,
)
django.setup()

# These import Django's models, which need the settings.
from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402
from lti_consumer.lti_1p3.extensions.rest_framework import serializers  # noqa: E402
from lti_consumer.utils import get_data_from_cache  # noqa: E402


class OpenEdx:
    def __init__(self, tool_url):
        self.url, self.tool_url = "", tool_url
        self.item, self.scores = {}, {}
        self.app = flask.Flask(__name__)
        self.app.get("/unit/<role>/<message_type>")(self.unit)
        self.app.get("/auth")(self.authorize)
        self.app.get("/jwks")(self.key_set)
        self.app.post("/token")(self.grant)
        self.app.post("/linked")(self.linked)
        self.app.post("/lineitems/1/scores")(self.score)

    @property
    def registration(self):
        urls = [f"{self.url}/{path}" for path in ("auth", "token", "jwks")]
        return Registration(self.url, "tool", ("1",), *urls)

    def consumer(self):
        launch = f"{self.tool_url}/lti/launch"
        pem = private_key("first").private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        consumer = LtiAdvantageConsumer(
            iss=self.url,
            lti_oidc_url=f"{self.tool_url}/lti/login",
            lti_launch_url=launch,
            client_id="tool",
            deployment_id="1",
            rsa_key=pem,
            rsa_key_id="first",
            redirect_uris=[launch],
            tool_keyset_url=f"{self.tool_url}/lti/jwks.json",
        )
        consumer.enable_ags(f"{self.url}/lineitems", f"{self.url}/lineitems/1")
        consumer.enable_deep_linking(launch, f"{self.url}/linked")
        return consumer

    def unit(self, role, message_type):
        launch = Lti1p3LaunchData(f"{role}-1", role, "config", "block", message_type=message_type)
        page = '<iframe src="{{ login }}" width="1000" height="680"></iframe>'
        login = self.consumer().prepare_preflight_url(launch)
        return flask.render_template_string(page, login=login)

    def authorize(self):
        launch, consumer = get_data_from_cache(request.args["lti_message_hint"]), self.consumer()
        consumer.set_user_data(launch.user_id, launch.user_role, f"Sample {launch.user_role}")
        consumer.set_resource_link_claim(launch.resource_link_id)
        consumer.set_context_claim("course-v1:Sample+1+1", context_title="Sample course")
        consumer.set_dl_content_launch_parameters(self.item.get("url"), self.item.get("custom"))
        fields = consumer.generate_launch_request(request.args)
        url = request.args["redirect_uri"]
        return flask.render_template_string(SEND_FORM, url=url, fields=fields)

    def key_set(self):
        return self.consumer().get_public_keyset()

    def grant(self):
        return self.consumer().access_token(request.form)

    def linked(self):
        [item] = self.consumer().check_and_decode_deep_linking_token(request.form["JWT"])
        link = serializers.LtiDlLtiResourceLinkSerializer(data=item)
        assert link.is_valid(), link.errors
        self.item = link.validated_data
        return "The link is saved."

    def score(self):
        assert self.consumer().check_token(request.authorization.token, [SCOPE + "score"])
        user = request.json["userId"]
        score = serializers.LtiAgsScoreSerializer(self.scores.get(user), data=request.json)
        if not score.is_valid():
            return score.errors, 400
        self.scores[user] = SimpleNamespace(**score.validated_data)
        return {}, 201
