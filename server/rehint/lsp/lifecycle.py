"""Handlers for what happens to documents, files, folders and settings."""

from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from rehint.logs import current_detail, start_logging
from rehint.lsp.abilities import abilities_of
from rehint.lsp.commands import REFRESH
from rehint.lsp.session import Session, path_of
from rehint.lsp.streams import EditorLog

_WATCHED = ("**/*.java", "**/rehint.toml", "**/.rehint", "**/.rehint/*", "**/.gitignore", "**/.git/{HEAD,logs/HEAD}")
_ANY_FILE = types.FileOperationRegistrationOptions([types.FileOperationFilter(types.FileOperationPattern("**"))])


def register(server: LanguageServer, session: Session) -> None:
    _register_start(server, session)
    _register_documents(server, session)
    _register_files(server, session)


def _register_start(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        start_logging(current_detail(), EditorLog(server))
        session.client.can = abilities_of(params.capabilities, params.initialization_options)
        _read_folders(server, session)
        _apply_settings(session, params.initialization_options)
        session.editing.reset()

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        if session.client.can.watches_files:
            # A folder that is deleted or moved in comes as one event, which no file pattern matches.
            folders = [types.FileSystemWatcher("**", kind) for kind in (types.WatchKind.Create, types.WatchKind.Delete)]
            watchers = [*map(types.FileSystemWatcher, _WATCHED), *folders]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            watching = types.Registration("rehint-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([watching]))

    @server.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        session.is_closing = True

    @server.feature(types.EXIT)
    def exit_now(_: None) -> None:
        session.exit_status = 0 if session.is_closing else 1

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def settings_changed(params: types.DidChangeConfigurationParams) -> None:
        _apply_settings(session, params.settings)
        session.refresh()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(_: types.DidChangeWorkspaceFoldersParams) -> None:
        _read_folders(server, session)
        session.refresh()


def _register_documents(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        if params.text_document.language_id.lower() == "java" or params.text_document.uri.endswith(".java"):
            session.opened_or_saved(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        session.edited(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        uri = params.text_document.uri
        if path := path_of(uri):
            session.editing.touch(path)
        if uri.endswith(".java") or session.is_open(uri):
            session.opened_or_saved(uri)
        else:
            session.refresh_if_out_of_date()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.drop(params.text_document.uri)


def _register_files(server: LanguageServer, session: Session) -> None:
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        last_changes = {event.uri: event.type for event in params.changes}
        for uri, change in last_changes.items():
            session.changed_on_disk(uri, deleted=change == types.FileChangeType.Deleted)
        if any(uri.endswith(("/.gitignore", "/rehint.toml", "/.rehint")) for uri in last_changes):
            session.refresh()
        elif not session.refresh_if_out_of_date():
            session.client.announce()

    @server.feature(types.WORKSPACE_DID_DELETE_FILES, _ANY_FILE)
    def files_deleted(params: types.DeleteFilesParams) -> None:
        for file in params.files:
            session.changed_on_disk(file.uri, deleted=True)
        session.client.announce()

    @server.feature(REFRESH)
    def refresh(_: Any) -> None:
        session.refresh_if_out_of_date()


def _read_folders(server: LanguageServer, session: Session) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri or ""]
    session.editing.folders = [path for uri in uris if (path := path_of(uri))]


def _apply_settings(session: Session, settings: Any) -> None:
    """Editors differ in whether they send them under the name `rehint`."""
    chosen = settings.get("rehint", settings) if isinstance(settings, dict) else None
    if isinstance(chosen, dict):
        session.editing.only_new = bool(chosen.get("onlyNew", session.editing.only_new))
        session.shows_lenses = bool(chosen.get("codeLens", session.shows_lenses))
        session.client.wants_announcements = bool(chosen.get("announceChanges", session.client.wants_announcements))
