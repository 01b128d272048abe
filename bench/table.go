package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// none is the cell of a figure that does not apply.
const none = "-"

// column has a title and a width. A negative width aligns it on the left.
type column struct {
	title string
	width int
}

// table prints each row as it comes, since rows are slow to measure.
type table []column

func newTable(columns ...column) table {
	t := table(columns)
	t.row(names(columns, func(c column) string { return c.title })...)
	t.row(names(columns, func(c column) string {
		if c.width < 0 {
			return strings.Repeat("-", -c.width)
		}
		return strings.Repeat("-", c.width-1) + ":"
	})...)
	return t
}

func (t table) row(cells ...string) {
	for i, cell := range cells {
		fmt.Printf("| %*s ", t[i].width, cell)
	}
	fmt.Println("|")
}

// figure has three significant digits, or as many as stand before the point.
func figure(value float64) string {
	return strconv.FormatFloat(value, 'f', min(max(2-int(math.Floor(math.Log10(value))), 0), 4), 64)
}

func milliseconds(d time.Duration) string { return figure(d.Seconds() * 1000) }

func megabytes(size int) string { return figure(float64(size) / 1e6) }

func byteSize(size int) string {
	if size < 1e6 {
		return figure(float64(size)/1e3) + " KB"
	}
	return megabytes(size) + " MB"
}
