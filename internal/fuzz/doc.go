// Package fuzz holds the fuzz targets of the readers. Whatever a reader accepts
// must print, read back the same, and survive every pass and view.
package fuzz
