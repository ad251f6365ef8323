"""Parquet files. Their values become text, so that the same rules hold as for any other file."""

from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from factorscope.data.reading.cells import Cells, arrow_copy
from factorscope.data.reading.grid import Grid
from factorscope.data.reading.limits import check_shape, check_size
from factorscope.errors import FactorscopeError


def read_parquet(data: bytes) -> Grid:
    buffer = arrow_copy(data)
    try:
        file = pq.ParquetFile(buffer)
        about = file.metadata
        check_shape(about.num_rows, about.num_columns)
        groups = map(about.row_group, range(about.num_row_groups))
        check_size(sum(group.total_byte_size for group in groups), "bytes")
        # Read as dictionaries, a long text that fills a column is held once.
        flat = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
        table = pq.ParquetFile(buffer, read_dictionary=flat).read()
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        named = zip(table.column_names, table.columns, strict=True)
        columns = [
            Cells.joined([Cells.of([name]), *map(_cells, column.chunks)])
            for name, column in sorted(named, key=lambda pair: pair[0] not in index)
        ]
    except (pa.ArrowException, OSError) as error:
        raise FactorscopeError(f"The Parquet file cannot be read ({error}).") from None
    return Grid(columns or [Cells.of([])], "parquet")


def _cells(values: pa.Array) -> Cells:
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        values = pc.binary_join(values.cast(pa.list_(pa.string())), "|")
    if pa.types.is_nested(values.type) or pa.types.is_null(values.type):
        values = pa.nulls(len(values), pa.string())  # records are no use as ratings or attributes
    if not pa.types.is_dictionary(values.type) and len(values[:10_000].unique()) > 9_900:
        return Cells.encoded(_texts(values))  # as with times, a dictionary would only cost
    encoded = values.dictionary_encode()
    texts = pa.concat_arrays([_texts(encoded.dictionary), pa.array([""])])
    codes = encoded.indices.cast(pa.int32()).fill_null(len(texts) - 1)
    return Cells.encoded(pa.DictionaryArray.from_arrays(codes, texts))


def _texts(values: pa.Array) -> pa.Array:
    if pa.types.is_floating(values.type):
        with suppress(pa.ArrowInvalid):  # whole numbers may be ids, and must get no exponent
            values = values.cast(pa.int64())
    return values.cast(pa.string()).fill_null("")
