"""What a client says that it can do."""

from dataclasses import dataclass
from typing import Any

from lsprotocol import types


@dataclass(frozen=True, slots=True)
class Abilities:
    markdown: bool = False
    action_literals: bool = False  # or else an action is only a command
    resolves_edits: bool = False
    disabled_actions: bool = False
    versioned_edits: bool = False
    creates_files: bool = False
    refreshes_lenses: bool = False
    watches_files: bool = False
    is_own_extension: bool = False  # it has the commands that only VS Code's extension has


def abilities_of(capabilities: types.ClientCapabilities, options: object) -> Abilities:
    def stated(path: str) -> Any:
        value: Any = capabilities
        for name in path.split("."):
            value = getattr(value, name, None)
        return value

    def has(path: str, value: object = None) -> bool:
        return bool(stated(path)) and (value is None or value in stated(path))

    formats = stated("text_document.hover.content_format") or [None]
    versioned_edits = has("workspace.workspace_edit.document_changes")
    return Abilities(
        markdown=formats[0] == types.MarkupKind.Markdown,
        action_literals=has("text_document.code_action.code_action_literal_support"),
        resolves_edits=has("text_document.code_action.data_support")
        and has("text_document.code_action.resolve_support.properties", "edit"),
        disabled_actions=has("text_document.code_action.disabled_support"),
        versioned_edits=versioned_edits,
        creates_files=versioned_edits and has("workspace.workspace_edit.resource_operations", "create"),
        refreshes_lenses=has("workspace.code_lens.refresh_support"),
        watches_files=has("workspace.did_change_watched_files.dynamic_registration"),
        is_own_extension=isinstance(options, dict) and options.get("extensionCommands") is True,
    )
