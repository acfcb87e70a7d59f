// The search for the classic 9x9 Sudoku, on band bitboards. It never allocates. Use it through solver.h.
#ifndef LOSHU_SUDOKU_CLASSIC_H
#define LOSHU_SUDOKU_CLASSIC_H

#include "base/control.h"
#include "base/random.h"

// For each digit and band, the cells where the digit may go. The tenth digit and the fourth band are padding.
typedef struct {
    uint32_t places[10][4];
} ClassicState;

typedef struct {
    ClassicState stack[82]; // each guess fills a cell
    int pending;            // states on the stack
    uint32_t nodes;
} ClassicSearch;

void classic_start(ClassicSearch *search, const uint8_t *cells);
void classic_forbid(ClassicSearch *search, int cell, int digit);
bool classic_next(ClassicSearch *search, Control *control, Random *random, uint8_t *solution);

#endif
