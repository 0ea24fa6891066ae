"""Files: atomic writes, delimited text, tables of cases and manifests."""
