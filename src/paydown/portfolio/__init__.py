"""Many repositories at once, on Dask."""
