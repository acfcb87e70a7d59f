// The top bands of 9x9 grids, and Felgenhauer and Jarvis's rules for when two have equally many completions.
// A band is normalised when its first box is 123/456/789, and the other boxes and their columns are in order.
#ifndef LOSHU_SUDOKU_BANDS_H
#define LOSHU_SUDOKU_BANDS_H

#include "sudoku/census.h"

typedef struct {
    uint8_t cells[27];
} Band;

typedef enum {
    BAND_ROWS,          // permute the rows
    BAND_COLUMNS,       // permute the first box's columns
    BAND_BOXES,         // permute the boxes
    BAND_RECTANGLES,    // exchange two rows over two columns where they hold the same digits
    BAND_TRIPLES,       // the same over three columns
    BAND_QUADS,         // and over four
    BAND_TWIN_COLUMNS,  // exchange two columns that hold the same digits
    BAND_COLUMN_DIGITS, // the same digits in each column, up to relabelling and permuting columns and boxes
    BAND_RULE_COUNT
} BandRule;

typedef struct {
    Band *bands; // the normalised ones, in order
    int32_t count;
    int32_t *roots; // by band: the least of its class
} BandClasses;

// `rules` has a bit for each rule. Check the pool's status afterwards.
BandClasses bands_classify(const Census *census, unsigned rules, Pool *pool);

Band bands_normalise(Band band);

#endif
