"""All that outside programs may rely on, as lines of text: a name, and its arguments if it takes any.

An argument with a default is written `name=`.
"""

import importlib
import inspect
import pkgutil
import re
from enum import Enum
from typing import get_args

import typer
from msgspec import Struct
from msgspec import inspect as m

import hako_engine
import hako_server.cli
import hako_server.room
import hako_web
from hako_server.api import incoming
from hako_server.app import create_app
from hako_server.metrics import Metrics
from hako_server.room import actions, events, frames
from hako_server.settings import Settings
from hako_web.folders import ROOT as WEB

INSIDES = re.compile(r"\.(rules|bots|notebook)\.|\._")


def surface():
    return {*_python(), *_commands(), *_settings(), *_metrics(), *_routes(), *_frames(), *_kit()}


def broken(promised, present):
    """The promised lines that a program can no longer use as they are written."""
    calls = dict(map(_parse, present))
    return sorted(line for line in promised if line not in present and not _still_fits(*_parse(line), calls))


def _parse(line):
    name, _, arguments = line.partition("(")
    return name, [argument for argument in arguments.removesuffix(")").split(", ") if argument]


def _still_fits(name, old, calls):
    if (new := calls.get(name)) is None:
        return False
    names, old_names = ([argument.rstrip("=") for argument in arguments] for arguments in (new, old))
    by_position = old_names[: old.index("*")] if "*" in old else old_names
    newly_needed = {argument for argument in new if argument[-1] != "=" and argument[0] != "*"} - {*old}
    return names[: len(by_position)] == by_position and {*old_names} - {"*"} <= {*names} and not newly_needed


def _modules():
    for package in (hako_engine, hako_web, hako_server.cli):
        yield package.__name__
        yield from (found.name for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))
    yield from (f"hako_server.{f.name}" for f in pkgutil.iter_modules(hako_server.__path__) if not f.ispkg)


def _python():
    for module in (importlib.import_module(name) for name in _modules() if not INSIDES.search(name)):
        for name, value in vars(module).items():
            if getattr(value, "__module__", None) == module.__name__ or name in vars(module).get(
                "__all__", ()
            ):
                yield from _describe(f"{module.__name__}.{name}", value)
    for name in hako_server.room.__all__:
        yield from _describe(f"hako_server.room.{name}", getattr(hako_server.room, name))


def _describe(name, value):
    if INSIDES.search(name) or not callable(value):
        return
    if not inspect.isclass(value):
        yield name + _arguments(value)
    elif issubclass(value, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    else:
        made_by_us = issubclass(value, Struct) or inspect.isfunction(vars(value).get("__init__"))
        yield name + (_arguments(value) if made_by_us else "")
        if inspect.isabstract(value):
            yield f"{name} needs of a subclass({', '.join(['*', *sorted(value.__abstractmethods__)])})"
        for attribute in (attribute for attribute in vars(value) if not attribute.startswith("_")):
            member = getattr(value, attribute)
            if inspect.isroutine(member) and callable(member):
                yield f"{name}.{attribute}{_arguments(member)}"
            elif inspect.isdatadescriptor(member) and not inspect.ismemberdescriptor(member):
                yield f"{name}.{attribute}"


def _arguments(function):
    written = []
    for p in inspect.signature(function).parameters.values():
        if p.kind is p.KEYWORD_ONLY and not any(argument.startswith("*") for argument in written):
            written.append("*")
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        written.append(stars + p.name + ("" if p.default is p.empty else "="))
    return f"({', '.join(written)})"


def _commands():
    for name, command in typer.main.get_command(hako_server.cli.app).commands.items():
        yield from (f"hako {name} {flag} = {p.default}" for p in command.params for flag in p.opts)


def _settings():
    for name, field in Settings.model_fields.items():
        yield f"HAKO_{name.upper()}" + ("" if field.default_factory else f" = {field.default}")


def _metrics():
    return (f"metric {x.name} {x.type}" for x in Metrics().registry.collect() if x.name.startswith("hako"))


def _routes():
    app = create_app(Settings(database="sqlite:///never-opened"))
    for route in app.routes:
        yield from (f"{method} {route.path}" for method in getattr(route, "methods", ["WEBSOCKET"]))
    document = app.openapi()

    def shape(part):
        name = part["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        return document["components"]["schemas"][name]

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            takes = [f"{p['name']}=" for p in operation["parameters"] if p["in"] == "query"]
            if body := "requestBody" in operation and shape(operation["requestBody"]):
                takes += [name + "=" * (name not in body["required"]) for name in body["properties"]]
            yield f"{route} takes({', '.join(['*', *sorted(takes)])})"
            for status in operation["responses"].keys() - {"default"}:
                fields = shape(operation["responses"][status])["properties"]
                yield from (f"{route} answers {status}.{name}" for name in fields)


def _frames():
    for kind in (*get_args(incoming.Frame), *get_args(actions.Action)):
        names = sorted(f.encode_name + "=" * (not f.required) for f in m.type_info(kind).fields)
        yield f"client sends {kind.__struct_config__.tag}({', '.join(['*', *names])})"
    for kind in (*frames.Frame.__subclasses__(), *events.Notice.__subclasses__()):
        yield from _fields(f"server sends {kind.__struct_config__.tag}", m.type_info(kind))


def _fields(path, info):
    if isinstance(info, m.StructType) and info.fields:
        for field in info.fields:
            yield from _fields(f"{path}.{field.encode_name}", field.type)
    elif isinstance(info, m.UnionType):
        for member in (member for member in info.types if not isinstance(member, m.NoneType)):
            yield from _fields(path, member)
    elif isinstance(info, m.CollectionType):
        yield from _fields(path, info.item_type)
    else:
        yield path


def _kit():
    for names in re.findall(r"export \{([^}]*)\}", (WEB / "static/js/kit.js").read_text("utf-8")):
        yield from (f"kit.js {name}" for name in re.findall(r"\w+", names))
