"""The names that rehint adds to the protocol. docs/editors.md describes them."""

SHOW_DETAILS = "rehint.showDetails"
SHOW_PROPOSAL = "rehint.showProposal"
POSTPONE = "rehint.postpone"
RESTORE_POSTPONED = "rehint.restorePostponed"

CANDIDATES = "rehint/candidates"
DETAILS = "rehint/details"
TRAIN = "rehint/train"
REFRESH = "rehint/refresh"
CHANGED = "rehint/changed"
PROGRESS = "rehint/progress"
