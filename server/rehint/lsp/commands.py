"""The names that rehint adds to the protocol. docs/editors.md describes them."""

SHOW_DETAILS = "rehint.showDetails"
APPLY = "rehint.apply"
POSTPONE = "rehint.postpone"
RESTORE_POSTPONED = "rehint.restorePostponed"

# These run in rehint's own extension.
PREVIEW = "rehint.preview"
SELECT_NAME = "rehint.selectName"
SILENCE = "rehint.silence"

CANDIDATES = "rehint/candidates"
DETAILS = "rehint/details"
PLAN = "rehint/plan"
STATUS = "rehint/status"
TRAIN = "rehint/train"
REFRESH = "rehint/refresh"
CHANGED = "rehint/changed"
PROGRESS = "rehint/progress"
