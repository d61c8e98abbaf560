"""Between a match's header and entries, and the JSON objects of its replay. `docs/formats.md` describes them."""

from typing import Any

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from simulator.core import limits
from simulator.core.errors import InputError, quoted
from simulator.core.game import Json
from simulator.core.strict import expect, strict_converter, structure
from simulator.match.header import Header, MatchConfig
from simulator.match.match import Closed, Entry, Played, Resumed, Undone
from simulator.storage.replay_format import FORMAT, VERSION, check_version

_PLAYED_KEYS = {"turn", "by", "command", "reply", "changes"}
_KINDS: dict[str, type[Entry]] = {"turn": Played, "outcome": Closed, "undo": Undone, "resumed": Resumed}  # by key
_OVERRIDES: dict[type, dict[str, Any]] = {
    Played: dict.fromkeys(_PLAYED_KEYS, override(omit_if_default=False))
    | {  # what these two hold is compared with what the rules give, so it needs no check here
        "reply": override(omit_if_default=False, struct_hook=lambda lines, _: tuple(expect(lines, list))),
        "changes": override(omit_if_default=False, struct_hook=lambda keys, _: expect(keys, dict), unstruct_hook=dict),
    },
    Undone: {"turn": override(rename="undo")},
    Resumed: {"config": override(rename="resumed")},
    Closed: {"details": override(omit=True)},
}

_converter = strict_converter(omit_if_default=True)
for _kind, _overrides in _OVERRIDES.items():
    _read: Any = make_dict_structure_fn(_kind, _converter, _cattrs_forbid_extra_keys=_kind is not Played, **_overrides)
    _converter.register_structure_hook(_kind, _read)
    _converter.register_unstructure_hook(
        _kind, make_dict_unstructure_fn(_kind, _converter, _cattrs_omit_if_default=True, **_overrides)
    )


def entry_to_json(entry: Entry) -> Json:
    data: Json = _converter.unstructure(entry)
    return data


def entry_from_json(data: Json) -> Entry:
    for key, kind in _KINDS.items():
        if key in data:
            if kind is Played:
                _check_played(data)
            return structure(data, kind, _converter)
    raise InputError(f"the line is no event, undo or closing line that could stand here: {quoted(data)}")


def _check_played(data: Json) -> None:
    if data.keys() != _PLAYED_KEYS and data.keys() != {*_PLAYED_KEYS, "note"}:
        raise InputError("an event has exactly the keys turn, by, command, reply and changes, and perhaps note")
    if type(command := data["command"]) is not str or not 0 < len(command) <= limits.COMMAND_LENGTH:
        raise InputError(f"the command must be text of 1 to {limits.COMMAND_LENGTH} characters")


def header_to_json(header: Header) -> Json:
    """The keys of the config stand among the header's own, and the set-up comes last."""
    data: Json = {"format": FORMAT, "version": VERSION}
    for key, value in _converter.unstructure(header).items():
        data |= value if key == "config" else {key: value}
    data["setup"] = data.pop("setup")
    return data


def header_from_json(data: Json) -> Header:
    if data.get("format") != FORMAT:
        raise InputError("this is no replay: it does not start with a replay's header")
    check_version("replay", data.get("version"), VERSION)
    fields = {key: value for key, value in data.items() if key not in ("format", "version")}
    config = {key: fields.pop(key) for key in ("max_turns", "players", "built_in", "parameters") if key in fields}
    structure(config, MatchConfig, _converter)  # by itself first, so that a message names the key as the file has it
    return structure({**fields, "config": config}, Header, _converter)
