"""What rehint refuses to read. Each limit lies far above what people write by hand."""

MAX_SOURCE_BYTES = 10_000_000
TOO_LARGE = f"larger than {MAX_SOURCE_BYTES // 1_000_000} MB"
