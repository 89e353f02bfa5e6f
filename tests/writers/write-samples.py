"""Writes awkward values of every type as Parquet, with each writer that this Python has, for WriterSurvey.

Usage: python write-samples.py FOLDER [SEED [ROWS_IN_A_GROUP]]

It needs pyarrow, and uses polars, duckdb, deltalake and datafusion where they are installed. ClickHouse is run as the
command in $CLICKHOUSE, such as "clickhouse local --query".
"""

import importlib.util
import math
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

folder = Path(sys.argv[1])
seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
GROUP = int(sys.argv[3]) if len(sys.argv) > 3 else 2048  # DuckDB writes none smaller.
PAGE = GROUP // 8
rng = random.Random(seed)


def whole(bits, signed=True):
    low, high = (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if signed else (0, 2**bits - 1)
    middle = (low + high + 1) // 2
    return [low, high, middle, middle - 1, 1, 100] + [rng.randint(low, high) for _ in range(10)]


def decimals(digits):
    unscaled = [0, 1, -1, 127, 128, -128, -129, 256, 10**digits - 1, 1 - 10**digits]
    unscaled += [rng.randint(-(10**digits) + 1, 10**digits - 1) for _ in range(6)]
    return [Decimal(f"{number}e-2") for number in unscaled]


REALS = [0.0, -0.0, 0.5, -0.5, 0.1, 7.0, -7.0, 1e30, -1e30, math.inf, -math.inf, math.nan, math.nan]
TEXTS = ["", " ", "a", "ab", "abc", "a\0b", "a\0a", "b", "é", "～", "😀", "\U0010ffff" * 3]
TEXTS += ["m" * 300 + "a", "m" * 300 + "b", "é" * 200, "y" + "\U0010ffff" * 70]
TEXTS += ["A" * 5000, "z" * 5000, "😀" * 5000]
BYTES = [b"", b"\0", b"\x01", b"\x7f", b"\x80", b"\x80\0", b"\xff", b"\xff" * 300, b"\xff" * 300 + b"\x01", b"q" * 5000]
SECONDS = [0, 1, -1, 86_400, -2_000_000_000, 1_700_000_000, 2_200_000_000, 4_000_000_000]

COLUMNS = {
    "flag": (pa.bool_(), [False, True]),
    **{f"i{bits}": (getattr(pa, f"int{bits}")(), whole(bits)) for bits in (8, 16, 32, 64)},
    **{f"u{bits}": (getattr(pa, f"uint{bits}")(), whole(bits, False)) for bits in (8, 16, 32, 64)},
    "f32": (pa.float32(), REALS),
    "f64": (pa.float64(), REALS),
    "text": (pa.string(), TEXTS),
    "word": (pa.string(), [text for text in TEXTS if len(text) < 9]),
    "category": (pa.string(), TEXTS[:11]),
    "blob": (pa.binary(), BYTES),
    "fixed": (pa.binary(3), [bytes([first, 0, last]) for first in (0, 1, 127, 128, 255) for last in (0, 200)]),
    **{f"dec{digits}": (pa.decimal128(digits, 2), decimals(digits)) for digits in (9, 18, 38)},
    "day": (pa.date32(), [0, 1, -1, -25_000, 19_000, 20_000, 60_000]),
    "millis": (pa.timestamp("ms"), [second * 1000 + 1 for second in SECONDS]),
    "micros": (pa.timestamp("us", "UTC"), [second * 10**6 + 1 for second in SECONDS]),
    "clock": (pa.time64("us"), [0, 1, 3_600_000_000, 43_200_000_000, 86_399_999_999]),
}


def values_from(pool):
    """Each group draws on a few values and each page on fewer, so that bounds differ. Nulls come in every density."""
    values = []
    for group in range(12):
        few = rng.sample(pool, min(len(pool), rng.randint(1, 5)))
        for _ in range(8):
            fewer = rng.sample(few, min(len(few), 2))
            share = {0: 0, 1: 1, 2: 0}.get(group, rng.choice([0, 0, 0.5, 1]))
            page = [None if rng.random() < share else rng.choice(fewer) for _ in range(PAGE)]
            # A count that is multiplied by the number of pages then equals the number of rows.
            values += [None if row % 2 else fewer[0] for row in range(PAGE)] if group == 3 else page
    return values


def make_table():
    arrays = {name: pa.array(values_from(pool), kind) for name, (kind, pool) in COLUMNS.items()}
    rows = len(arrays["flag"])
    # Too many values for a dictionary, so that the writer gives it up within a chunk.
    arrays["serial"] = pa.array([row * 3 for row in range(rows)], pa.int64())
    arrays["label"] = pa.array([f"label {row * 3:07}" for row in range(rows)])
    inner = values_from(whole(32))
    arrays["nested"] = pa.array([None if row // PAGE % 5 == 4 else {"x": inner[row]} for row in range(rows)])
    # Chunks that end within a page, each with a dictionary of its own.
    step = PAGE * 3 + 1
    arrays["category"] = pa.chunked_array(
        [arrays["category"].slice(start, step).dictionary_encode() for start in range(0, rows, step)]
    )
    return pa.table(arrays)


def target(name, version):
    return str(folder / f"{name}-{version}-{seed}.parquet")


def with_pyarrow(_, table):
    major = int(pa.__version__.split(".")[0])
    options = dict(row_group_size=GROUP, data_page_size=1, version="2.6" if major >= 6 else "2.0", compression="zstd")
    if major >= 8:
        options.update(write_batch_size=PAGE, dictionary_pagesize_limit=GROUP)
    pq.write_table(table, target("arrow", pa.__version__), **options)
    if major >= 13:
        options.update(write_page_index=True)
        if major >= 17:
            options.update(store_decimal_as_integer=True)
        if major >= 24:
            filtered = [name for name in table.column_names if name not in ("flag", "nested")]
            options.update(bloom_filter_options={name: {"ndv": GROUP, "fpp": 0.01} for name in filtered})
        pq.write_table(table, target("arrow-indexed", pa.__version__), **options)


def with_polars(polars, table):
    frame = polars.from_arrow(table)
    for name, size in (("polars", None), ("polars-paged", GROUP // 2)):
        path = target(name, polars.__version__)
        frame.write_parquet(path, statistics=True, row_group_size=GROUP, data_page_size=size)


def with_duckdb(duckdb, table):
    connection = duckdb.connect(config={"threads": 1})
    connection.register("source", table)
    connection.execute("CREATE TYPE letter AS ENUM ('m', 'z', 'a')")
    extra = "md5(word)::UUID AS id, CASE WHEN i8 < 0 THEN 'a' WHEN i8 > 0 THEN 'z' END::letter AS kind"
    connection.execute(f"CREATE TABLE samples AS SELECT *, {extra} FROM source")
    path = target("duckdb", duckdb.__version__)
    connection.execute(f"COPY samples TO '{path}' (FORMAT PARQUET, ROW_GROUP_SIZE {GROUP}, COMPRESSION ZSTD)")


def with_deltalake(deltalake, table):
    options = dict(max_row_group_size=GROUP, data_page_row_count_limit=PAGE, write_batch_size=PAGE, compression="ZSTD")
    options.update(dictionary_page_size_limit=GROUP)
    if hasattr(deltalake, "BloomFilterProperties"):
        filters = deltalake.BloomFilterProperties(True, 0.01, GROUP)
        options.update(default_column_properties=deltalake.ColumnProperties(bloom_filter_properties=filters))
    engine = {"engine": "rust"} if deltalake.__version__.startswith("0.") else {}
    # Delta Lake has no such types, and its log cannot hold the bounds of the wider decimals.
    table = table.drop(["u8", "u16", "u32", "u64", "clock", "fixed", "category", "dec18", "dec38"])
    with tempfile.TemporaryDirectory() as work:
        deltalake.write_deltalake(work, table, writer_properties=deltalake.WriterProperties(**options), **engine)
        shutil.copy(next(Path(work).glob("*.parquet")), target("delta-rs", deltalake.__version__))


def with_datafusion(datafusion, table):
    options = dict(max_row_group_size=GROUP, data_page_row_count_limit=PAGE, write_batch_size=PAGE)
    options.update(dictionary_page_size_limit=GROUP, bloom_filter_ndv=GROUP, compression="zstd(3)")
    options["bloom_filter_on_write" if int(datafusion.__version__.split(".")[0]) > 37 else "bloom_filter_enabled"] = "true"
    settings = {f"datafusion.execution.parquet.{key}": str(value) for key, value in options.items()}
    context = datafusion.SessionContext(datafusion.SessionConfig(settings).with_target_partitions(1))
    context.register_record_batches("samples", [table.to_batches()])
    context.sql(f"COPY samples TO '{target('datafusion', datafusion.__version__)}'").collect()


def with_clickhouse(command, table):
    def run(query):
        return subprocess.run([*shlex.split(command), query], check=True, stdout=subprocess.PIPE, text=True).stdout

    path = target("clickhouse", run("SELECT version()").strip())
    with tempfile.TemporaryDirectory() as work:
        pq.write_table(table, f"{work}/source.parquet")
        run(f"""INSERT INTO FUNCTION file('{path}', Parquet)
            SELECT * EXCEPT (clock, category), toLowCardinality(category) AS category,
                reinterpretAsUUID(MD5(word)) AS id, toDateTime(u32) AS seconds, toDate(u16) AS short_day,
                CAST(if(i8 < 0, 'a', 'z') AS Enum8('z' = 1, 'a' = 2)) AS kind, toInt128(i64) AS huge,
                toIPv4(u32) AS address, toDecimal256(dec18, 2) AS dec76
            FROM file('{work}/source.parquet')
            SETTINGS max_threads = 1, engine_file_truncate_on_insert = 1, output_format_parquet_row_group_size = {GROUP},
                output_format_parquet_data_page_size = 1, output_format_parquet_batch_size = {PAGE},
                output_format_parquet_max_dictionary_size = {GROUP}, max_block_size = {GROUP},
                min_insert_block_size_rows = {GROUP}""")


folder.mkdir(parents=True, exist_ok=True)
samples = make_table()
for write in (with_pyarrow, with_polars, with_duckdb, with_deltalake, with_datafusion):
    library = write.__name__[len("with_") :]
    if importlib.util.find_spec(library):
        write(importlib.import_module(library), samples)
if "CLICKHOUSE" in os.environ:
    with_clickhouse(os.environ["CLICKHOUSE"], samples)
