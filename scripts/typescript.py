"""TypeScript declarations for msgspec types, as they are encoded.

msgspec's JSON Schema describes what may be decoded, where every field with a default is optional. The page
reads what was encoded, so this works from `msgspec.inspect` instead.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

from msgspec import inspect as m

_SIMPLE = {
    m.AnyType: "unknown",
    m.RawType: "unknown",
    m.NoneType: "null",
    m.BoolType: "boolean",
    m.IntType: "number",
    m.FloatType: "number",
    m.StrType: "string",
}


def declarations(roots: Mapping[str, Any]) -> str:
    """Each root under its own name, and every struct, enum and named `Literal` that the roots use."""
    infos = dict(zip(roots, m.multi_type_info(roots.values()), strict=True))
    writer = _Writer(infos)
    aliases = {name: writer.type(info) for name, info in infos.items()}
    found = {name: _alias(name, text) for name, text in aliases.items() if name != text}
    found |= {name: writer.struct(name, info) for info, name in writer.structs()}
    found |= {name: _alias(name, text) for name, text in writer.choices.items()}
    return "\n\n".join(found[name] for name in sorted(found)) + "\n"


class _Writer:
    def __init__(self, roots: Mapping[str, m.Type]) -> None:
        self.choices: dict[str, str] = {}
        self._structs: dict[type, m.StructType] = {}
        for root in roots.values():
            self._collect(root)
        self._roots = {root.cls: name for name, root in roots.items() if isinstance(root, m.StructType)}
        self._literals = _named_literals({cls.__module__ for cls in self._structs})
        others = [cls.__name__ for cls in self._structs if cls not in self._roots]
        self._uses = Counter([*roots, *others, *self._literals.values()])

    def structs(self) -> Iterator[tuple[m.StructType, str]]:
        return ((info, self.type(info)) for info in self._structs.values())

    def struct(self, name: str, info: m.StructType) -> str:
        if info.array_like:
            return _alias(name, f"[{', '.join(self.type(field.type) for field in info.fields)}]")
        sparse = info.cls.__struct_config__.omit_defaults
        lines = [f"  {info.tag_field}: {json.dumps(info.tag)};"] if info.tag_field else []
        for field in info.fields:
            optional = "?" if sparse and not field.required else ""
            lines.append(f"  {field.encode_name}{optional}: {self.type(field.type)};")
        return "\n".join([f"export interface {name} {{", *lines, "}"])

    def type(self, info: m.Type) -> str:
        match info:
            case m.StructType(cls=cls):
                return self._roots.get(cls) or self._name(cls)
            case m.Metadata():
                return self.type(info.type)
            case m.UnionType():
                return " | ".join(map(self.type, info.types))
            case m.LiteralType():
                return self._choice(self._literals.get(frozenset(info.values)), info.values)
            case m.EnumType():
                return self._choice(info.cls.__name__, [member.value for member in info.cls])
            case m.TupleType():
                return f"[{', '.join(map(self.type, info.item_types))}]"
            case m.CollectionType():
                item = self.type(info.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case m.DictType():
                record = f"Record<{self.type(info.key_type)}, {self.type(info.value_type)}>"
                return (
                    f"Partial<{record}>" if isinstance(info.key_type, m.LiteralType | m.EnumType) else record
                )
        return _SIMPLE[type(info)]

    def _name(self, cls: type) -> str:
        """Classes that share a name are told apart by their modules: `ActionsFlip`."""
        module = cls.__module__.rpartition(".")[2].title().replace("_", "")
        return module + cls.__name__ if self._uses[cls.__name__] > 1 else cls.__name__

    def _choice(self, name: str | None, values: Any) -> str:
        text = " | ".join(map(json.dumps, values))
        if name:
            self.choices[name] = text
        return name or text

    def _collect(self, info: Any) -> None:
        if isinstance(info, m.StructType):
            if info.cls in self._structs:
                return
            self._structs[info.cls] = info
        if isinstance(info, m.Type | m.Field):
            for name in info.__struct_fields__:
                self._collect(getattr(info, name))
        elif isinstance(info, tuple):
            for item in info:
                self._collect(item)


def _named_literals(modules: set[str]) -> dict[frozenset[Any], str]:
    """A `Literal` does not know its name, but the modules that use it do. The first of a name has it."""
    by_name: dict[str, frozenset[Any]] = {}
    for module in sorted(modules):
        for name, value in vars(sys.modules[module]).items():
            if get_origin(value) is Literal:
                by_name.setdefault(name, frozenset(get_args(value)))
    return {values: name for name, values in by_name.items()}


def _alias(name: str, text: str) -> str:
    if len(text) > 80 and text.count(" | ") > 3:
        return f"export type {name} =\n  | " + text.replace(" | ", "\n  | ") + ";"
    return f"export type {name} = {text};"
