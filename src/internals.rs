//! Private items that the fuzz targets need.
