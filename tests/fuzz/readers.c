// For libFuzzer: what the readers in C accept must be written and read back the same, and must not upset the solver.
#include "base/decimal.h"
#include "sudoku/bulk.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void fuzz_row(const char *text, size_t length) {
    int64_t *cells = malloc((length / 2 + 1) * sizeof *cells), count = decimal_read_row(text, length, cells);
    for (int64_t i = 0; i < count; i++) {
        char written[DECIMAL_ROOM + 1];
        *decimal_write(written, cells[i]) = '\0';
        assert(strtoll(written, NULL, 10) == cells[i]);
    }
    free(cells);
}

static void fuzz_sudoku(const char *text, size_t length) {
    uint8_t cells[81], again[81], solution[81];
    char written[81];
    if (!sudoku_read_classic(text, length, cells))
        return;
    sudoku_write(cells, 81, written);
    assert(sudoku_read_classic(written, 81, again) && memcmp(cells, again, 81) == 0);
    Control control;
    ClassicSearch search;
    control_init(&control);
    control.budget = 2000;
    classic_start(&search, cells);
    if (!classic_next(&search, &control, NULL, solution))
        return;
    for (int a = 0; a < 81; a++) {
        assert(solution[a] >= 1 && solution[a] <= 9 && (!cells[a] || cells[a] == solution[a]));
        for (int b = 0; b < a; b++)
            assert(solution[a] != solution[b] ||
                   (a / 9 != b / 9 && a % 9 != b % 9 && (a / 27 != b / 27 || a % 9 / 3 != b % 9 / 3)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    char *text = calloc(length + 1, 1); // Lua's strings end with a 0 too
    memcpy(text, data, length);
    fuzz_row(text, length);
    fuzz_sudoku(text, length);
    free(text);
    return 0;
}
