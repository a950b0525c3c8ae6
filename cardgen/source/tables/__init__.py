"""Read card tables as people save them: from a file's bytes to the rows that are cards."""
