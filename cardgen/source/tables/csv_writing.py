from cardgen.source.tables.delimited import csv_bytes, escaped, unescaped

__all__ = ["csv_bytes", "escaped", "unescaped"]
