"""Makes mypy check `Value.replace` against the model's fields, as it does `dataclasses.replace`."""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, Var
from mypy.plugin import AttributeContext, Plugin
from mypy.types import CallableType, Instance, Type, TypeVarType, get_proper_type

VALUE = "appliance.games.values.Value"


class ReplacePlugin(Plugin):
    def get_attribute_hook(self, fullname: str) -> Callable[[AttributeContext], Type] | None:
        return _with_a_keyword_for_each_field if fullname == f"{VALUE}.replace" else None


def _with_a_keyword_for_each_field(context: AttributeContext) -> Type:
    method = get_proper_type(context.default_attr_type)
    assert isinstance(method, CallableType)
    model = get_proper_type(method.ret_type)
    while isinstance(model, TypeVarType):
        model = get_proper_type(model.upper_bound)
    if not isinstance(model, Instance):
        return method
    fields = {
        name: expand_type_by_instance(field.type, map_instance_to_supertype(model, base))
        for base in reversed(model.type.mro)
        if base.has_base(VALUE)
        for name, symbol in base.names.items()
        if isinstance(field := symbol.node, Var) and field.type and not field.is_classvar
    }
    return method.copy_modified(
        arg_names=list(fields),
        arg_types=list(fields.values()),
        arg_kinds=[ARG_NAMED_OPT] * len(fields),
    )


def plugin(version: str) -> type[Plugin]:
    return ReplacePlugin
