"""Prints the JSON Schema of the board's API, from which `check-board` makes TypeScript types."""

import json

from pydantic import RootModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from appliance.board import schemas
from appliance.games import forms, views
from appliance.table import inputs
from appliance.table.history.roll_record import RollRecord


class Button(RootModel[views.Button]): ...


class Field(RootModel[forms.Field]): ...


class Input(RootModel[inputs.Input]): ...


class _Generator(GenerateJsonSchema):
    def field_is_required(self, field, total):
        """An answer holds every key, but a request may leave out one that has a default."""
        return self.mode == "serialization" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema):
        return False

    def default_schema(self, schema):
        """Leave out defaults, each of which would become a type of its own."""
        return self.generate_inner(schema["schema"])


ANSWERS = [schemas.State, schemas.Receipt, schemas.Links, schemas.Files, schemas.ClaimList]
ANSWERS += [RollRecord, views.Page, forms.Form, Button, Field]

models = [*((model, "serialization") for model in ANSWERS), (Input, "validation")]
roots, definitions = models_json_schema(models, schema_generator=_Generator)
print(json.dumps({"title": "Any", "anyOf": [*roots.values()], **definitions}))
