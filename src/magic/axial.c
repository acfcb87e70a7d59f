#include "magic/axial.h"

#include "base/bits.h"

// The square before any move, numbered down the columns.
static int64_t natural(int64_t n, int64_t row, int64_t col) {
    return col * n + row + 1;
}

static int sign(int64_t number) {
    return (number > 0) - (number < 0);
}

// A cell of a diagonal or an axis, in an odd square, takes the number of the next compass point clockwise on its ring.
// Before that, the main diagonal was reversed, and so was the other one (n mod 4 = 3) or the middle row.
static int64_t turned(int64_t n, int64_t row, int64_t col) {
    int64_t centre = n / 2, down = row - centre, right = col - centre;
    int64_t radius = MAX(MAX(down, -down), MAX(right, -right));
    int from_down = sign(down + right), from_right = sign(right - down);
    if (from_down == from_right || (n % 4 == 3 ? from_down == -from_right : from_down == 0))
        radius = -radius;
    return natural(n, centre + from_down * radius, centre + from_right * radius);
}

// Folded into the top left quarter, a cell lies on one of n/2 broken diagonals, its band. Band 0 is the diagonals, the
// low bands are swapped left to right, and the high ones top to bottom.
int64_t axial_cell(int64_t n, int64_t row, int64_t col) {
    int64_t half = n / 2, quarter = n / 4, far_row = n - 1 - row, far_col = n - 1 - col;
    if (n % 2 == 1 && (row == half || col == half || row == col || row == far_col))
        return turned(n, row, col);
    int64_t band = MIN(row, far_row) - MIN(col, far_col);
    band += band < 0 ? half : 0;
    bool across = band < quarter || (band == quarter && (n % 4 == 3 || (n % 4 == 2 && row < half)));
    bool down = band == quarter ? n % 4 == 1 : band > quarter && !(n % 4 == 2 && band == quarter + 1 && col >= half);
    return natural(n, down || band == 0 ? far_row : row, across || band == 0 ? far_col : col);
}

static int insert_break(int64_t *breaks, int count, int64_t col) {
    int place = count;
    for (; place > 0 && breaks[place - 1] > col; place--)
        breaks[place] = breaks[place - 1];
    breaks[place] = col;
    return count + 1;
}

// The rule changes only at the middle and beside the cells of the bands 0, n/4 and n/4 + 1.
int axial_breaks(int64_t n, int64_t row, int64_t breaks[AXIAL_MAX_BREAKS]) {
    int64_t half = n / 2, bands[] = {0, n / 4, n / 4 + 1};
    breaks[0] = 0, breaks[1] = half, breaks[2] = n - half, breaks[3] = n;
    int count = 4;
    for (int i = 0; i < 3 && half > 0; i++) {
        int64_t col = (MIN(row, n - 1 - row) - bands[i] + half) % half;
        for (int after = 0; after <= 1; after++) {
            count = insert_break(breaks, count, col + after);
            count = insert_break(breaks, count, n - col - after);
        }
    }
    return count;
}
