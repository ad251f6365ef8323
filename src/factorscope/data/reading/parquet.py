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
        table = pq.ParquetFile(buffer, read_dictionary=file.schema_arrow.names).read()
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
    encoded = values.dictionary_encode()
    distinct = encoded.dictionary
    if pa.types.is_floating(distinct.type):
        with suppress(pa.ArrowInvalid):  # whole numbers may be ids, and must get no exponent
            distinct = distinct.cast(pa.int64())
    texts = pa.concat_arrays([distinct.cast(pa.string()).fill_null(""), pa.array([""])])
    codes = encoded.indices.cast(pa.int32()).fill_null(len(distinct))
    return Cells.encoded(pa.DictionaryArray.from_arrays(codes, texts))
