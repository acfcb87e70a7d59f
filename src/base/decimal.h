// Rows of a grid as decimal text, at gigabytes a second.
#ifndef LOSHU_BASE_DECIMAL_H
#define LOSHU_BASE_DECIMAL_H

#include <stddef.h>
#include <stdint.h>

#define DECIMAL_ROOM 28 // that writing a cell may touch

// Writes a cell, or `.` for a blank, without a terminator. Returns the end.
char *decimal_write(char *text, int64_t cell);

// Writes cells with one character after each. Returns the end.
char *decimal_write_row(char *text, const int64_t *cells, int64_t count, char separator);

// Reads a line that holds only integers of up to 18 digits, with spaces, tabs or commas between them. The text ends
// with a 0, and `cells` has room for length / 2 + 1. Returns how many there are, or -1 for any other line.
int64_t decimal_read_row(const char *text, size_t length, int64_t *cells);

#endif
