"""What rehint refuses to read. Each limit lies far above what people write by hand."""

MAX_SOURCE_BYTES = 10_000_000
TOO_LARGE = f"larger than {MAX_SOURCE_BYTES // 1_000_000} MB"
MAX_SETTINGS_BYTES = 1_000_000
MAX_MODEL_BYTES = 20_000_000
MAX_BASELINE_BYTES = 200_000_000
MAX_TABLE_BYTES = 200_000_000
