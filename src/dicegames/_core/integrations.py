"""What our values offer to notebooks and to pydantic.

That needs pictures and saves, which are in higher layers. Imports only go down, so the package's
``__init__`` hands those functions to this module.
"""

from collections.abc import Callable
from typing import ClassVar


class Services:
    """The functions of higher layers."""

    svg: ClassVar[Callable[..., str]]
    to_data: ClassVar[Callable[[object], object]]
    from_data: ClassVar[Callable[[object, type], object]]


class Saved:
    """The base of the values that can be saved. In pydantic, each is the data of its save."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> object:
        from pydantic_core import core_schema  # Only pydantic calls this method.

        def validate(value: object) -> object:
            return value if isinstance(value, cls) else Services.from_data(value, cls)

        def serialize(value: object, default: Callable[[object], object]) -> object:
            # In a union, pydantic tries each member's function on the value.
            return default(Services.to_data(value) if isinstance(value, cls) else value)

        data = core_schema.dict_schema(core_schema.str_schema())
        return core_schema.no_info_plain_validator_function(
            validate,
            json_schema_input_schema=data,
            serialization=core_schema.wrap_serializer_function_ser_schema(
                serialize, schema=data, return_schema=data
            ),
        )
