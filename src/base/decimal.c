#include "base/decimal.h"

#include "base/bits.h"
#include "base/grid.h"

#include <string.h>

#define ZEROS UINT64_C(0x3030303030303030)
#define EIGHT_DIGITS 100000000

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low byte is written first");

// The four digits of each number below 10,000, a byte each, the first lowest.
static uint32_t quartets[10000];

__attribute__((constructor)) static void list_quartets(void) {
    for (uint32_t number = 1; number < 10000; number++)
        quartets[number] = quartets[number / 10] >> 8 | number % 10 << 24;
}

static inline uint64_t spread_digits(uint32_t number) {
    return quartets[number / 10000] | (uint64_t)quartets[number % 10000] << 32;
}

static inline char *write_digits(char *text, uint64_t digits, int skipped) {
    digits = (digits | ZEROS) >> 8 * skipped;
    memcpy(text, &digits, sizeof digits);
    return text + 8 - skipped;
}

CPU_INLINE char *write_leading(char *text, uint32_t number) {
    // Neighbours are mostly equally long, so these branches are predicted, and the next number need not wait.
    if (number >= 10000000)
        return write_digits(text, spread_digits(number), 0);
    if (number >= 1000000)
        return write_digits(text, spread_digits(number), 1);
    if (number >= 100000)
        return write_digits(text, spread_digits(number), 2);
    uint64_t digits = spread_digits(number);
    return write_digits(text, digits, bits_first(digits | UINT64_C(1) << 56) / 8);
}

CPU_INLINE char *write_cell(char *text, int64_t cell) {
    uint64_t size = cell;
    if (cell < 0) {
        *text++ = cell == GRID_BLANK ? '.' : '-';
        if (cell == GRID_BLANK)
            return text;
        size = -size;
    }
    if (size < EIGHT_DIGITS)
        return write_leading(text, (uint32_t)size);
    uint64_t high = size / EIGHT_DIGITS;
    if (high < 10)
        *text++ = (char)('0' + high);
    else if (high < EIGHT_DIGITS)
        text = write_leading(text, (uint32_t)high);
    else
        text = write_digits(write_leading(text, high / EIGHT_DIGITS), spread_digits(high % EIGHT_DIGITS), 0);
    return write_digits(text, spread_digits(size % EIGHT_DIGITS), 0);
}

char *decimal_write(char *text, int64_t cell) {
    return write_cell(text, cell);
}

char *decimal_write_row(char *text, const int64_t *cells, int64_t count, char separator) {
    for (int64_t i = 0; i < count; i++) {
        text = write_cell(text, cells[i]);
        *text++ = separator;
    }
    return text;
}

static inline bool is_gap(char c) {
    return c == ' ' || c == '\t' || c == ',';
}

int64_t decimal_read_row(const char *text, size_t length, int64_t *cells) {
    int64_t count = 0;
    for (const char *end = text + length; text < end; text++) {
        if (is_gap(*text))
            continue;
        bool negative = *text == '-';
        const char *start = text += negative;
        uint64_t size = 0;
        for (; (unsigned char)(*text - '0') < 10; text++)
            size = size * 10 + (*text - '0');
        if (text == start || text - start > 18 || (text < end && !is_gap(*text)))
            return -1;
        cells[count++] = negative ? -(int64_t)size : (int64_t)size;
    }
    return count;
}
